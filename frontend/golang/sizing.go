package golang

import (
	"regexp"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// sized matches the symbols of the functions that have an ir.Sizing, with one group for each in their order.
var sized = regexp.MustCompile(`^(?:model:|` + standInPath + `\.)?(?:` +
	`((?:strings|bytes|slices)\.(?:Last)?Index(?:Any|Byte|Func|Rune)?)|` +
	`((?:strings\.|bytes\.|Strings_)Split(?:After)?N?)|` +
	`(\*regexp\.Regexp\.Find(?:String)?(?:Submatch|Index|SubmatchIndex))|` +
	`((?:strings\.|bytes\.|Strings_)(?:Fields(?:Func)?|Trim(?:Space|Left|Right)?(?:Func)?))` +
	`)(?:,.*)?$`)

// noteSizing notes what is documented of a function's result. Its calls must then stay calls, to be recognised.
func noteSizing(s *Symbol) {
	for i, group := range sized.FindStringSubmatch(s.Name) {
		if i > 0 && group != "" {
			s.Func.Promise.Sizing, s.Func.NoInline = ir.Sizing(i), true
			s.Display = strings.Replace(s.Display, "standin.Strings_", "strings.", 1)
		}
	}
}
