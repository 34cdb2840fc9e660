package standin

func Flag_BoolVar(p *bool, _ string, _ bool, _ string)       { *p = input[bool]() }
func Flag_IntVar(p *int, _ string, _ int, _ string)          { *p = input[int]() }
func Flag_StringVar(p *string, _ string, _ string, _ string) { *p = input[string]() }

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
	return input[bool]()
}

func Bufio_Scanner_Text(s *scanner) string { return s.line }
