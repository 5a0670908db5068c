package main

import (
	"bufio"

	"github.com/robertkrimen/otto"
)

func load(source string, out *bufio.Writer) func([]byte) {
	vm := otto.New()
	check(vm.Set("dataSourceId", "dev1"))
	must(vm.Run(source))
	translate := must(vm.Run("(function (bytes) { return JSON.stringify(translate(bytes)); })"))
	return func(message []byte) {
		out.WriteString(must(translate.Call(otto.UndefinedValue(), message)).String())
	}
}
