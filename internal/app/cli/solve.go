package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/fleetview"
	"github.com/gridtour/gridtour/internal/format/pose"
	"github.com/gridtour/gridtour/internal/format/render"
	"github.com/gridtour/gridtour/internal/format/routefile"
)

func (c *console) solveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "solve INPUT",
		Short: "Plan one route, or one for each vehicle",
		Long: `Plan the shortest route from a start through every stop. INPUT is a problem
(JSON), a map, or - for standard input. A flag beats the problem file.

In a text map . is floor, # a wall, S the start, E the end, * a stop, 1-9 stops
to serve in that order, and < > ^ v one-way floor. Positions are X,Y: cells from
0 at the top left, or metres on a ROS or Valetudo map. The nav2 formats need a
ROS map, and valetudo-goals a Valetudo map.

With --vehicles, a Nav2 file is written for each: FILE-NAME.yaml. Stops get their
loads, service times and windows from a problem file or from --stops.

The time limit, --gap and Ctrl-C all end the search with the best route so far.`,
		Example: `  gridtour solve floor.txt
  gridtour solve city.map --start 10,20 --stop 40,7 --stop dock=90,33 --return
  gridtour solve floor.txt --vehicles 3 --return --objective longest
  gridtour solve map.yaml --start 0,0 --radius 0.2 --cover 0.45 --cover-share 0.99
  gridtour solve problem.json --time-limit 1m -o route.json -o route.svg
  gridtour solve map.yaml --start 0,0 --stops poses.csv --radius 0.22 -o waypoints.yaml`,
		Args: inputArguments("INPUT"),
	}
	flags, options := addProblemFlags(command), addSearchFlags(command, "all planning")
	yaml := []string{".yaml", ".yml"}
	outputs := addOutputFlags(command,
		format{"text", []string{".txt"}}, format{"json", []string{".json"}}, format{"csv", []string{".csv"}},
		format{"svg", []string{".svg"}}, format{"png", []string{".png"}},
		format{"nav2-waypoints", yaml}, format{"nav2-goal", yaml}, format{"nav2-path", yaml},
		format{routefile.ValetudoFormat, []string{".jsonl"}})
	certificate := command.Flags().String("certificate", "",
		"write the evidence for the lower bound to `FILE`, for check to verify")
	command.RunE = func(command *cobra.Command, args []string) error {
		in, err := c.load(inputPath(args), flags)
		if err != nil {
			return err
		}
		planned, err := outputs.plan(in.files, "text")
		if err != nil {
			return err
		}
		for _, o := range planned {
			if err := routefile.CheckFormat(o.format, in.Floor.Grid); err != nil {
				return in.blame(err)
			}
		}
		if options.Certify = command.Flags().Changed("certificate"); options.Certify {
			if planned, err = withCertificate(planned, *certificate, in.files); err != nil {
				return err
			}
		}
		return c.solve(command.Context(), in, *options, planned)
	}
	return command
}

const certificateFormat = "certificate"

// withCertificate adds that file to the outputs.
func withCertificate(outputs []output, path string, inputs []string) ([]output, error) {
	same := func(o output) bool { return o.path != "" && filepath.Clean(o.path) == filepath.Clean(path) }
	if path == "" || path[0] == '-' || slices.ContainsFunc(outputs, same) {
		return nil, exitWith(exitBadInput, "--certificate: it needs a file of its own, not %q", path)
	}
	return append(outputs, output{path: path, format: certificateFormat}), checkDestination("--certificate", path, inputs)
}

func (c *console) solve(ctx context.Context, in *input, options gridtour.Options, outputs []output) error {
	problem, err := in.problem()
	if err != nil {
		return err
	}
	if len(problem.Vehicles) > 0 {
		if err := problem.Validate(); err != nil {
			return in.blame(err)
		}
		if outputs, err = perVehicle(outputs, fleetview.Vehicles(&problem), in.files); err != nil {
			return err
		}
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	var latest atomic.Pointer[gridtour.Progress]
	options.Progress = func(p gridtour.Progress) { latest.Store(&p) }
	finish := c.showProgress(func() string {
		p := latest.Load()
		if p == nil {
			return "finding distances"
		}
		return routefile.Figures{Problem: &problem}.Standing(*p) + "  (Ctrl-C keeps the best route)"
	})
	result, err := gridtour.Solve(ctx, problem, options)
	finish()
	if err != nil {
		return in.blame(err)
	}
	c.tellOfSnaps(&problem, result.Snapped)
	for _, warning := range result.Warnings {
		c.tell("warning: %s", warning)
	}
	if !result.HasRoute() && options.Certify {
		c.tell("note: a certificate is for the lower bound of a route, so none is written; any old one stays")
	}
	if !result.HasRoute() {
		// Only JSON can say that there is no route. Other files stay as they are.
		outputs = slices.DeleteFunc(outputs, func(o output) bool { return o.format != "json" })
	} else if n := len(result.Skipped); n > 0 && !slices.Contains(outputs, output{format: "text"}) {
		c.tell("warning: %s skipped; the first: %s",
			routefile.Count(n, "stop"), in.stops.locate(result.Skipped[0].Stop, result.Skipped[0].Reason))
	}
	scene := render.Scene{Problem: problem, Result: result, Clock: in.Spec.Clock}
	err = c.write(outputs, func(w io.Writer, o output) error { return c.writeRoute(w, o, scene, in.stops.Orientations) })
	if len(result.Unserved) > 0 {
		result.Reason = in.stops.locateAll(result.Unserved, result.Reason)
	}
	return cmp.Or(err, noRoute(result))
}

func (c *console) writeRoute(w io.Writer, o output, scene render.Scene, orientations []pose.Orientation) error {
	if routefile.ForOneRobot(o.format) {
		vehicle := fleetview.Vehicles(&scene.Problem)[o.vehicle]
		scene.Problem, scene.Result = fleetview.Alone(scene.Problem, scene.Result, o.vehicle, vehicle)
	}
	switch o.format {
	case "json":
		return routefile.JSON(w, scene.Result)
	case certificateFormat:
		return scene.Result.WriteCertificate(w)
	case "csv":
		return routefile.CSV(w, scene.Problem, scene.Result, orientations)
	case "svg":
		return render.SVG(w, scene)
	case "png":
		return render.PNG(w, scene)
	case "nav2-waypoints":
		return routefile.Nav2Waypoints(w, scene.Problem, scene.Result, orientations)
	case "nav2-goal":
		return routefile.Nav2Goal(w, scene.Problem, scene.Result, orientations)
	case routefile.ValetudoFormat:
		return routefile.ValetudoGoals(w, scene.Problem, scene.Result)
	case "nav2-path":
		return routefile.Nav2Path(w, scene.Problem, scene.Result, orientations)
	}
	const plainColumns, plainRows, mostListed = 100, 50, 40
	columns, rows, onTerminal := terminalSize(c.out)
	listed := mostListed
	onTerminal = onTerminal && o.path == ""
	if !onTerminal {
		columns, rows, listed = plainColumns, plainRows, 0
	}
	if drawing, fits := render.Terminal(scene, columns, rows, onTerminal && takesColour(c.out)); fits {
		fmt.Fprintln(w, drawing)
	}
	if scene.Result.Objective != nil {
		return routefile.FleetSummary(w, routefile.Figures{Problem: &scene.Problem, Clock: scene.Clock}, scene.Result, listed)
	}
	return routefile.Summary(w, scene.Problem, scene.Result, scene.CellSize, listed)
}
