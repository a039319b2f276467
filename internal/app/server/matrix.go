package server

import (
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"net/url"
	"strconv"

	"github.com/gridtour/gridtour"
	"github.com/gridtour/gridtour/internal/format/problemspec"
	"github.com/gridtour/gridtour/internal/format/routefile"
)

func matrixParameters() []string {
	return []string{"format", "time_limit", "threads", "scale", "no_path_cost"}
}

func matrixTypes() map[string]string {
	return map[string]string{"json": jsonType, "csv": csvType, "tsplib": "text/plain; charset=utf-8", "vroom": jsonType}
}

func (s *Server) matrix(x *exchange) error {
	query, err := x.query(matrixParameters()...)
	if err != nil {
		return err
	}
	whole, err := wholeMatrixOf(query)
	if err != nil {
		return err
	}
	return s.sendFile(x, query, matrixTypes(), func(ctx context.Context, options gridtour.Options, w io.Writer) error {
		spec, err := problemspec.Parse(requestName, x.body)
		if err != nil {
			return err
		}
		m, problem, err := s.service.Problem(s.newRequest(x), spec)
		if err != nil {
			return err
		}
		const bytesPerCost = 8
		costs := reservation{share: &x.reply}
		defer costs.release()
		size := int64(1 + len(problem.Stops))
		if bytes := bytesPerCost * size * size; bytes > int64(s.limits.SolveMemory) {
			return refuse(http.StatusRequestEntityTooLarge, "stops: a matrix of %d is too large: the limit is %s "+
				"(--max-solve-memory)", len(problem.Stops), Size(s.limits.SolveMemory))
		} else if err := costs.grow(int(bytes)); err != nil {
			return err
		}
		if whole.Matrix, err = m.Planner().Matrix(ctx, problem, options); err != nil {
			return err
		}
		for _, note := range routefile.SnapNotes(&problem, whole.Snapped) {
			x.warn(note)
		}
		return writeMatrix(x, w, query.Get("format"), whole, options.Threads)
	})
}

func wholeMatrixOf(query url.Values) (whole routefile.WholeMatrix, err error) {
	if format := query.Get("format"); format != "tsplib" && format != "vroom" &&
		(query.Has("scale") || query.Has("no_path_cost")) {
		return whole, refuse(http.StatusBadRequest, "scale and no_path_cost apply only to the formats tsplib and vroom")
	}
	if query.Has("scale") {
		whole.Scale, err = strconv.ParseFloat(query.Get("scale"), 64)
		if err != nil || !(whole.Scale > 0) || math.IsInf(whole.Scale, 1) {
			return whole, refuse(http.StatusBadRequest, "scale: give a number above 0")
		}
	}
	if query.Has("no_path_cost") {
		whole.NoPath, err = strconv.Atoi(query.Get("no_path_cost"))
		if err != nil || whole.NoPath < 1 || whole.NoPath > routefile.MostWhole {
			return whole, refuse(http.StatusBadRequest, "no_path_cost: give a whole number from 1 to %d", routefile.MostWhole)
		}
	}
	return whole, nil
}

func writeMatrix(x *exchange, w io.Writer, format string, m routefile.WholeMatrix, threads int) error {
	fit, write := m.FitTSPLIB, m.TSPLIB
	switch format {
	case "", "json":
		return routefile.MatrixJSON(w, m.Matrix, threads)
	case "csv":
		return routefile.MatrixCSV(w, m.Matrix)
	case "vroom":
		fit, write = m.FitVROOM, m.VROOM
	}
	warnings, err := fit()
	x.warn(warnings...)
	if gap, ok := errors.AsType[*routefile.NoPathError](err); ok {
		return &noResult{gridtour.Infeasible, gap.Error() + ", and an integer format cannot say so; give no_path_cost"}
	} else if err != nil {
		return err
	}
	return write(w)
}
