package main

import (
	"fmt"

	"corpus/query_memo_ok/memo"
)

func main() {
	c := memo.New()
	ids := [2]int{1, 2}
	fmt.Println(c.Do("user", 7, func() string { return "ada" }))
	fmt.Println(c.Do("users", ids, func() string { return "ada, bo" }))
}
