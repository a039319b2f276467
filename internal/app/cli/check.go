package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/format/routefile"
	"github.com/gridtour/gridtour/internal/syntax/textio"
)

func (c *console) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check INPUT RESULT",
		Short: "Walk a result again and check it against the rules",
		Long: `Walk a JSON result step by step, with none of the search code. The exit code is 0
if the route is legal and rightly priced, and otherwise 3, with the first fault.
Give the same INPUT and flags as to solve.

With --certificate it also verifies the result's lower bound, from the map and
the evidence that solve --certificate wrote.`,
		Example: `  gridtour solve floor.txt --return -o route.json
  gridtour check floor.txt route.json --return
  gridtour solve floor.txt -o route.json --certificate route.proof
  gridtour check floor.txt route.json --certificate route.proof`,
		Args: inputArguments("INPUT", "RESULT"),
	}
	flags := addProblemFlags(command)
	certificate := command.Flags().String("certificate", "", "verify the lower bound too, by the evidence in `FILE`")
	command.RunE = func(command *cobra.Command, args []string) error {
		in, err := c.load(inputPath(args[:len(args)-1]), flags)
		if err != nil {
			return err
		}
		if command.Flags().Changed("certificate") && *certificate == "" {
			return exitWith(exitBadInput, "--certificate: it needs the name of a file")
		}
		return c.check(command.Context(), in, args[len(args)-1], *certificate)
	}
	return command
}

// check verifies the bound too, unless certificatePath is empty.
func (c *console) check(ctx context.Context, in *input, resultPath, certificatePath string) error {
	problem, err := in.problem()
	if err != nil {
		return err
	}
	name, data, err := c.read(resultPath, textio.MapBytes)
	if err != nil {
		return err
	}
	result, err := routefile.ParseResult(name, data, problem.Grid)
	if err != nil {
		return err
	}
	err = gridtour.Check(problem, result)
	if fault, ok := errors.AsType[*gridtour.FaultError](err); ok {
		return exitWith(exitNoRoute, "%s: %v", name, fault)
	} else if err != nil {
		return in.blame(err)
	}
	proven := ""
	if certificatePath != "" {
		err := routefile.CheckCertificate(ctx, problem, result, certificatePath)
		if fault, ok := errors.AsType[*gridtour.FaultError](err); ok {
			return exitWith(exitNoRoute, "%s: %v", certificatePath, fault)
		} else if err != nil {
			return in.blame(err)
		}
		proven = "; the certificate proves that no route costs less than " +
			routefile.Length(problem.Grid, routefile.Floor(result.LowerBound))
	}
	what := "a legal route"
	if result.Routes != nil {
		what = "a legal plan of " + routefile.Count(len(result.Routes), "route")
	}
	stops, _ := fleetview.Served(fleetview.Routes(&result)...)
	does := "serves " + routefile.Count(stops, "stop")
	if problem.Cover != nil {
		does = "covers " + routefile.Covered(&result) + " of the floor"
	}
	_, err = fmt.Fprintf(c.out, "ok: %s that %s at cost %s%s\n",
		what, does, routefile.Length(problem.Grid, result.Cost), proven)
	return err
}
