module github.com/gridtour/gridtour/bench

go 1.26.0

require (
	github.com/gridtour/gridtour v0.0.0
	gonum.org/v1/gonum v0.17.0
)

require (
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/thedatashed/xlsxreader v1.2.8 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/gridtour/gridtour => ../
