package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

func answer(line string) any {
	if n, err := strconv.Atoi(line); err == nil {
		return n
	}
	if strings.Contains(line, ",") {
		return strings.Split(line, ",")
	}
	return line
}

func main() {
	tally := map[any]int{}
	sc := bufio.NewScanner(os.Stdin)
	for sc.Scan() {
		a := answer(sc.Text())
		if parts, ok := a.([]string); ok {
			a = strings.Join(parts, "+")
		}
		tally[a]++
	}
	fmt.Println(len(tally))
}
