package main

import "fmt"
import "context"

func main() { println(context.Background().(fmt.Stringer).String()) }
