// What the Go peers share. Each takes a translator, a file of hex messages and a count, and prints a report a line.
package main

import (
	"bufio"
	"encoding/hex"
	"os"
	"strconv"
	"strings"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	translate := load(string(must(os.ReadFile(os.Args[1]))), out)
	var messages [][]byte
	for _, line := range strings.Fields(string(must(os.ReadFile(os.Args[2])))) {
		messages = append(messages, must(hex.DecodeString(line)))
	}
	for sent, count := 0, must(strconv.Atoi(os.Args[3])); sent < count; sent++ {
		translate(messages[sent%len(messages)])
		out.WriteByte('\n')
	}
}
