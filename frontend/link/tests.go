package link

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// The names that tests have by custom: test_x.c, x_test.cc, x.test.cpp and XTests.cpp; test, unit_tests and UnitTests.
var (
	testFolder = regexp.MustCompile(`(?:(?:^|[-_.])(?i:(?:unit)?tests?|testsuite|testing)|[A-Za-z0-9]Tests?)$`)
	testFile   = regexp.MustCompile(`^(?i:(?:unit)?test)|(?:[-_.](?i:(?:unit)?tests?)|[A-Za-z0-9]Tests?)\.`)
)

// IsTestPath reports whether a path with slashes is named as a test is, or leads through a folder that is.
func IsTestPath(name string) bool {
	return testFile.MatchString(path.Base(name)) || slices.ContainsFunc(strings.Split(path.Dir(name), "/"), testFolder.MatchString)
}

// findTests says which units are tests. A name may mislead, as that of a shell's test.c does. So a unit
// is none if another program needs it, nor if any other code does, unless it lies in a folder of tests.
func (x *index) findTests() []bool {
	isTest, isInFolder, shared := make([]bool, len(x.units)), make([]bool, len(x.units)), x.sharedFolders()
	var mains, others []int
	for i, u := range x.units {
		// The folders that the project lies in say nothing. Those are above the working directory, or hold all units.
		folders := strings.Split(path.Dir(u.Source), "/")
		visible := strings.Count(u.Path, "/") - strings.Count(u.Path, "../") + 1
		isInFolder[i] = slices.ContainsFunc(folders[max(shared, len(folders)-visible):], testFolder.MatchString)
		if isTest[i] = isInFolder[i] || testFile.MatchString(path.Base(u.Source)); !isTest[i] {
			if others = append(others, i); u.hasMain {
				mains = append(mains, i)
			}
		}
	}
	x.acquit(isTest, mains, func(int) bool { return true })
	x.acquit(isTest, others, func(unit int) bool { return !isInFolder[unit] })
	return isTest
}

// sharedFolders counts the folders that the paths of all units start with.
func (x *index) sharedFolders() int {
	shared := strings.Count(x.units[0].Source, "/")
	for _, u := range x.units {
		shared = min(shared, closeness(x.units[0].Source, u.Source)/2)
	}
	return shared
}

// acquit clears isTest for the units that some others cannot be linked without.
func (x *index) acquit(isTest []bool, work []int, mayBe func(unit int) bool) {
	seen := map[int]bool{}
	for i := 0; i < len(work); i++ {
		for _, n := range x.units[work[i]].needs {
			suppliers := x.suppliers(n)
			if k := slices.IndexFunc(x.definitions[n], func(d definition) bool { return !isTest[d.unit] }); k >= 0 {
				suppliers = []int{x.definitions[n][k].unit}
			}
			for _, unit := range suppliers {
				if !seen[unit] && (!isTest[unit] || !x.units[unit].hasMain && mayBe(unit)) {
					seen[unit], isTest[unit], work = true, false, append(work, unit)
				}
			}
		}
	}
}

// hasTest reports whether a program is sure to have a test in it.
func (p *program) hasTest(isTest []bool) bool {
	return slices.ContainsFunc(p.order, func(unit int) bool { return isTest[unit] && !p.members[unit].isOptional })
}

// addRunners takes for a test each main that the build links only with tests and libraries, as a framework's.
func (f *former) addRunners(isTest []bool) {
	isRunner := map[int]bool{}
	for _, p := range f.programs {
		main := slices.IndexFunc(p.order, func(unit int) bool { return f.units[unit].hasMain })
		if main < 0 || p.main != noUnit {
			continue
		}
		main = p.order[main]
		hasOthers := p.members[main].isOwn && slices.ContainsFunc(p.order, func(unit int) bool { return unit != main && p.members[unit].isOwn && !isTest[unit] })
		soFar, seen := isRunner[main]
		isRunner[main] = (soFar || !seen) && p.hasTest(isTest) && !hasOthers
	}
	for main, ok := range isRunner {
		isTest[main] = isTest[main] || ok
	}
}

// formWithout forms the programs that there would be without some units.
func formWithout(isLeftOut []bool, units []Unit, targets []Target) *former {
	units, targets = slices.Clone(units), slices.Clone(targets)
	for i := range units {
		if isLeftOut[i] {
			units[i].Table = Table{}
		}
	}
	for i, t := range targets {
		targets[i].Inputs = slices.DeleteFunc(slices.Clone(t.Inputs), func(in Input) bool { return !in.IsTarget && isLeftOut[in.Index] })
	}
	f := newFormer(units, targets)
	copy(f.isPlaced, isLeftOut)
	f.formAll()
	return f
}
