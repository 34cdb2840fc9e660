package standin

// A flag is input once the command line has been parsed. Until then nothing is known of it, since a dependency may do that.
var (
	boolFlags   []*bool
	intFlags    []*int
	stringFlags []*string
)

func define[T any](flags *[]*T, p *T) *T {
	*p, *flags = reads[T](), append(*flags, p)
	return p
}

func parse[T any](flags []*T) {
	for _, p := range flags {
		*p = input[T]()
	}
}

func Flag_BoolVar(p *bool, _ string, _ bool, _ string)       { define(&boolFlags, p) }
func Flag_IntVar(p *int, _ string, _ int, _ string)          { define(&intFlags, p) }
func Flag_StringVar(p *string, _ string, _ string, _ string) { define(&stringFlags, p) }
func Flag_Bool(_ string, _ bool, _ string) *bool             { return define(&boolFlags, new(bool)) }
func Flag_Int(_ string, _ int, _ string) *int                { return define(&intFlags, new(int)) }
func Flag_Int64(_ string, _ int, _ string) *int              { return define(&intFlags, new(int)) }
func Flag_Uint(_ string, _ int, _ string) *int               { return define(&intFlags, new(int)) }
func Flag_String(_, _, _ string) *string                     { return define(&stringFlags, new(string)) }

func Flag_Parse() {
	parse(boolFlags)
	parse(intFlags)
	parse(stringFlags)
}

// Flag_Set may change any flag.
func Flag_Set(_, _ string) error {
	forget(boolFlags)
	forget(intFlags)
	forget(stringFlags)
	return foreign[error]()
}

func forget[T any](flags []*T) {
	for _, p := range flags {
		*p = reads[T]()
	}
}

// A scanner is input if it reads a file, and then holds the last line.
type scanner struct {
	isInput int
	line    string
}

// ScannerOfFile is bufio.NewScanner for an *os.File.
func ScannerOfFile() *scanner { return &scanner{isInput: 1} }

func Bufio_Scanner_Scan(s *scanner) bool {
	if !isFollowed(s.isInput) || s.isInput != 1 {
		s.line = reads[string]()
		return foreign[bool]()
	}
	s.line = input[string]()
	assume(index(s.line, "\n") < 0)
	return input[bool]()
}

func Bufio_Scanner_Text(s *scanner) string { return s.line }
