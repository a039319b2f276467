// Command gridtour finds the shortest route through many stops on a grid map.
package main

import (
	"os"

	"github.com/gridtour/gridtour/internal/app/cli"
)

func main() {
	cli.DelayFirstCollection()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
