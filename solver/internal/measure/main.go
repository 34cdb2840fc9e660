//go:build linux || darwin

package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/graphfile"
)

func main() {
	log.SetFlags(0)
	var m meter
	flag.StringVar(&m.pegaa, "pegaa", "pegaa", "the `program` to measure")
	flag.IntVar(&m.rounds, "rounds", 3, "rounds of runs; each figure is the median")
	alone := flag.Bool("origins-only", false, "do not run the subcubic engine")
	copies := flag.String("copies", "", "solve these `numbers` of copies of the graph, separated by commas")
	flag.Parse()

	var err error
	switch {
	case flag.NArg() == 0 || m.rounds < 1:
		err = errors.New("want graph files, and one round or more")
	case *copies != "" && flag.NArg() > 1:
		err = errors.New("-copies takes one graph")
	case *copies != "":
		err = m.scale(flag.Arg(0), strings.Split(*copies, ","))
	case *alone:
		err = m.list(flag.Args())
	default:
		err = m.compare(flag.Args())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func graphName(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return name
}

func (m meter) list(paths []string) error {
	fmt.Println("| Graph | Nodes | M pairs | V pairs | origins ms | MB |\n|---|--:|--:|--:|--:|--:|")
	for _, path := range paths {
		all, err := m.measure(command{path: path})
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %v | %.1f | %.1f |\n", graphName(path), all[0].counts, 1000*all[0].cpu, all[0].megabytes)
	}
	return nil
}

func (m meter) compare(paths []string) error {
	fmt.Println("| Graph | Nodes | M pairs | V pairs | origins ms | MB | subcubic ms | MB | Time ratio | Memory ratio |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	time, memory := 1.0, 1.0
	for _, path := range paths {
		all, err := m.measure(command{path: path}, command{path: path, engine: solver.Subcubic})
		if err != nil {
			return err
		}
		o, s := all[0], all[1]
		if o.counts != s.counts {
			return fmt.Errorf("%s: origins counts %v, and subcubic %v", path, o.counts, s.counts)
		}
		fmt.Printf("| %s | %v | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f |\n", graphName(path), o.counts,
			1000*o.cpu, o.megabytes, 1000*s.cpu, s.megabytes, s.cpu/o.cpu, s.megabytes/o.megabytes)
		time *= math.Pow(s.cpu/o.cpu, 1/float64(len(paths)))
		memory *= math.Pow(s.megabytes/o.megabytes, 1/float64(len(paths)))
	}
	fmt.Printf("| Geometric mean | | | | | | | | %.1f | %.1f |\n", time, memory)
	return nil
}

func (m meter) scale(path string, counts []string) (err error) {
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	file, err := graphfile.Read(in, path, graphfile.Options{Bidirectional: true})
	if err = errors.Join(err, in.Close()); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "measure")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	fmt.Println("| Copies | Nodes | M pairs | V pairs | CPU s | Nodes per CPU s | MB | Wall s, 1 core | Wall s, 2 cores | Speed-up |")
	fmt.Println("|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, count := range counts {
		n, err := strconv.Atoi(count)
		if err != nil {
			return err
		}
		path := filepath.Join(dir, "copies.peg")
		if err := writeCopies(path, file, n); err != nil {
			return err
		}
		all, err := m.measure(command{path: path, cores: 1}, command{path: path, cores: 2})
		if err != nil {
			return err
		}
		one, two := all[0], all[1]
		fmt.Printf("| %d | %v | %.3f | %.0f | %.0f | %.3f | %.3f | %.2f |\n", n, two.counts,
			two.cpu, float64(two.counts.Nodes)/two.cpu, two.megabytes, one.wall, two.wall, one.wall/two.wall)
	}
	return nil
}

func writeCopies(path string, file *graphfile.File, n int) error {
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(out)
	for i := range n {
		write := func(edges []solver.Edge, label string) {
			for _, e := range edges {
				// Flush reports any error.
				_, _ = fmt.Fprintf(w, "c%d_%s c%d_%s %s\n", i, file.Name(e.From), i, file.Name(e.To), label)
			}
		}
		write(file.Graph.Dereferences, "d")
		write(file.Graph.Assignments, "a")
	}
	return errors.Join(w.Flush(), out.Close())
}
