package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridtour/gridtour/internal/app/server"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/syntax/textio"
	"github.com/gridtour/gridtour/internal/syntax/workbook"
	"github.com/gridtour/gridtour/mapfile"
)

func (c *console) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [MAP...]",
		Short: "Serve the HTTP API, and a page for planning on the map",
		Long: `Serve a page for planning routes on a map, and the HTTP API behind it, which
/openapi.json describes. Each MAP is loaded once, and requests call it by its
file name without the extension. No request can make the server read a file.

The server has no login and no TLS of its own. It listens on loopback unless
--addr says otherwise. Ctrl-C or SIGTERM lets running requests finish.`,
		Example: `  gridtour serve
  gridtour serve depot.yaml floor.txt
  gridtour serve --addr :8080 --allow-host routes.example.com --log-format json depot.yaml`,
	}
	config, flags := server.Config{Limits: server.DefaultLimits()}, command.Flags()
	address := flags.String("addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 takes a free one")
	flags.StringArrayVar(&config.Hosts, "allow-host", nil, "answer to this host `NAME` too, or * for any; repeat for more")
	flags.Var(originValue(&config.Origins), "allow-origin",
		"let this site's pages call the API, such as https://example.com; repeat for more")
	logFormat := flags.String("log-format", "text", "the log's `FORMAT`: text or json")
	logLevel := flags.String("log-level", "info", "log from this `LEVEL` up: debug, info, warn or error")
	completeFrom(command, "log-format", "text", "json")
	completeFrom(command, "log-level", "debug", "info", "warn", "error")
	var notation problemspec.Spec
	addNotationFlags(command, &notation)
	addLimitFlags(command, &config.Limits)
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		if config.Log, err = c.logger(*logFormat, *logLevel); err != nil {
			return err
		}
		host, port, err := net.SplitHostPort(*address)
		if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
			return exitWith(exitBadInput, "--addr: %q is not HOST:PORT, such as 127.0.0.1:8080", *address)
		}
		if host != "" {
			config.Hosts = append(config.Hosts, host)
		}
		maps, err := loadNamedMaps(paths, notation.MapOptions(), config.Log)
		if err != nil {
			return err
		}
		api := server.New(config, maps)
		ctx, stop := interruptible(command.Context())
		defer stop()
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --addr", err)
		}
		announce(config.Log, listener.Addr().(*net.TCPAddr), len(maps))
		return api.Serve(ctx, listener)
	}
	return command
}

func (c *console) logger(format, levelName string) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(levelName)) != nil {
		return nil, exitWith(exitBadInput, "--log-level: %q is not debug, info, warn or error", levelName)
	}
	switch options := (&slog.HandlerOptions{Level: level}); format {
	case "text":
		return slog.New(slog.NewTextHandler(c.err, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(c.err, options)), nil
	}
	return nil, exitWith(exitBadInput, "--log-format: %q is not text or json", format)
}

func loadNamedMaps(paths []string, options mapfile.Options, log *slog.Logger) (map[string]*mapfile.Map, error) {
	maps, pathOf := map[string]*mapfile.Map{}, map[string]string{}
	var sheets []string
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		if name == "" {
			return nil, exitWith(exitBadInput, "%s: the file needs a name before its extension, for requests to call it by",
				path)
		} else if first, taken := pathOf[name]; taken {
			return nil, exitWith(exitBadInput, "%s and %s would both be named %q; rename one", first, path, name)
		}
		m, err := loadServedMap(path, options)
		if err != nil {
			return nil, err
		}
		for _, warning := range m.Warnings {
			log.Warn(warning, "map", name)
		}
		maps[name], pathOf[name] = m, path
		sheets = append(sheets, m.Sheet)
	}
	return maps, workbook.CheckRead("--sheet", options.Sheets, sheets...)
}

// loadServedMap names the map by its file alone, since clients see its warnings and errors and must not learn
// the server's folders.
func loadServedMap(path string, options mapfile.Options) (*mapfile.Map, error) {
	data, err := textio.ReadFile(path, textio.MapBytes)
	if err != nil {
		return nil, err
	}
	options.ReadFile = mapfile.Beside(path)
	m, err := mapfile.Parse(filepath.Base(path), data, options)
	if folder := filepath.Dir(path); err != nil && folder != "." {
		err = fmt.Errorf("in %s: %w", folder, err)
	}
	return m, err
}

func announce(log *slog.Logger, address *net.TCPAddr, maps int) {
	reachable := address.String()
	if address.IP.IsUnspecified() {
		reachable = "localhost:" + strconv.Itoa(address.Port)
	}
	log.Info("listening", "url", "http://"+reachable+"/", "maps", maps)
	if !address.IP.IsLoopback() {
		log.Warn("other machines can reach this server, and it has no login", "addr", address.String())
	}
}

func addLimitFlags(command *cobra.Command, l *server.Limits) {
	add := func(name string, value parsed, usage, preset string) {
		command.Flags().Var(value, name, usage+" (default "+preset+")")
	}
	add("max-body", sizeValue(&l.Body, 1), "the largest request body, uploads included", server.Size(l.Body))
	add("max-cells", countValue(&l.Cells, 1), "the most cells in an uploaded or inline map", strconv.Itoa(l.Cells))
	add("max-stops", countValue(&l.Stops, 1), "the most stops in a problem", strconv.Itoa(l.Stops))
	add("max-time", timeValue(&l.Time, 1), "the longest time_limit", l.Time.String())
	add("max-solves", countValue(&l.Solves, 1), "the most solves at once", "one a core, at least 2")
	add("max-waiting", countValue(&l.Waiting, 0), "the most requests held besides those", strconv.Itoa(l.Waiting))
	add("max-map-memory", sizeValue(&l.MapMemory, 0), "the memory for uploaded maps; 0 refuses uploads",
		server.Size(l.MapMemory))
	add("max-solve-memory", sizeValue(&l.SolveMemory, 1), "end a search once memory has grown by this much",
		server.Size(l.SolveMemory))
	add("max-reply-memory", sizeValue(&l.ReplyMemory, 1), "the memory for replies being built or sent",
		server.Size(l.ReplyMemory))
	add("drain", timeValue(&l.Drain, 0), "how long searches may go on after a signal to stop", l.Drain.String())
}

func originValue(origins *[]string) parsed {
	return parsed{"ORIGIN", func(text string) error {
		origin, err := server.ParseOrigin(text)
		if err == nil {
			*origins = append(*origins, origin)
		}
		return err
	}}
}

func countValue(count *int, least int) parsed {
	return parsed{"N", func(text string) (err error) {
		*count, err = strconv.Atoi(text)
		if err != nil || *count < least || *count > math.MaxInt32/2 {
			return fmt.Errorf("give a whole number from %d to %d", least, math.MaxInt32/2)
		}
		return nil
	}}
}

func timeValue(duration *time.Duration, least time.Duration) parsed {
	return parsed{"DURATION", func(text string) (err error) {
		*duration, err = time.ParseDuration(text)
		if err != nil || *duration < least {
			return errors.New("give a positive time with its unit, such as 500ms, 30s or 2m")
		}
		return nil
	}}
}

func sizeValue(bytes *int, least float64) parsed {
	const most = min(1<<40, math.MaxInt/2)
	return parsed{"SIZE", func(text string) error {
		number := strings.TrimRight(text, "BKMGi")
		unit, known := map[string]float64{"": 1, "B": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}[text[len(number):]]
		count, err := strconv.ParseFloat(number, 64)
		if size := count * unit; err != nil || !known || !(size >= least && size <= most) {
			return fmt.Errorf("give a positive size in bytes, KiB, MiB or GiB, such as 64MiB; the limit is %s",
				server.Size(most))
		}
		*bytes = int(count * unit)
		return nil
	}}
}
