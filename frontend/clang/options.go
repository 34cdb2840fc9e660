package clang

import (
	"regexp"
	"strings"
	"sync"
)

// An option is the words that are kept or dropped together: a flag and its values, or an input.
type option []string

// anyOf matches a whole word against a list of patterns, in which * stands for any text.
func anyOf(patterns string) wordSet {
	return sync.OnceValue(func() *regexp.Regexp {
		alternatives := strings.Join(strings.Fields(regexp.QuoteMeta(patterns)), "|")
		return regexp.MustCompile(`(?s)^(?:` + strings.ReplaceAll(alternatives, `\*`, `.*`) + `)$`)
	})
}

// A wordSet is compiled on first use, since together they would double the time that pegaa takes to start.
type wordSet func() *regexp.Regexp

func (s wordSet) MatchString(word string) bool { return s().MatchString(word) }

// takesValue has the flags whose value is the next word. One that is missing here loses its value,
// which passes for an input, so the list needs those that are kept and those whose values can look
// like flags.
var takesValue = anyOf(`
	-D -U -I -F -x -o -MF -MT -MQ -MJ -include -include-pch -imacros -isystem -isystem-after -iquote
	-idirafter -iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -isysroot -iframework
	-iframeworkwithsysroot -ivfsoverlay -cxx-isystem -stdlib++-isystem -target -arch -meabi
	-mthread-model -target-cpu -target-feature -target-abi -gcc-toolchain --sysroot --std --stdlib
	--language --include --imacros --include-directory --define-macro --undefine-macro --output --param
	-Xclang -Xpreprocessor -Xassembler -Xlinker -Xanalyzer -Xarch_* -Xcuda-* -Xopenmp-target*
	-Xoffload-* -Xcompiler -mllvm -mmlir -plugin-arg-*
	-ftemplate-depth -fconstexpr-depth -fconstexpr-steps -fnew-alignment -ftrapv-handler`)

// splitOptions groups the words of a command line. A flag that lacks its value is dropped.
func splitOptions(words []string) (options []option) {
	for len(words) > 0 {
		size := 1
		if takesValue.MatchString(words[0]) {
			size = 2
		}
		if size > len(words) {
			break
		}
		options, words = append(options, words[:size:size]), words[size:]
	}
	return options
}

func (o option) isInput() bool {
	return !strings.HasPrefix(o[0], "-")
}

// value returns the value of an option with one of the names, be it the next word or joined on.
func (o option) value(names ...string) (string, bool) {
	for _, name := range names {
		if o[0] == name && len(o) > 1 {
			return o[1], true
		}
		if rest, ok := strings.CutPrefix(o[0], name); ok && rest != "" && len(o) == 1 {
			return strings.TrimPrefix(rest, "="), true
		}
	}
	return "", false
}

// forwarded returns the words that the option hands past clang's driver to its front end.
func (o option) forwarded() []string {
	if list, ok := strings.CutPrefix(o[0], "-Wp,"); ok {
		return strings.Split(list, ",")
	}
	if word, ok := o.value("-Xclang", "-Xpreprocessor"); ok {
		return []string{word}
	}
	return nil
}

// forward spells an option of the front end for the driver.
func (o option) forward() (words []string) {
	for _, word := range o {
		words = append(words, "-Xclang", word)
	}
	return words
}

// A flag is an option of clang's driver or of its front end.
type flag struct {
	option
	isForwarded bool
}

func (f flag) words() []string {
	if f.isForwarded {
		return f.forward()
	}
	return f.option
}

// splitFlags takes the front end's options out of the driver's. One of them can span several
// -Xclang, and must stay whole.
func splitFlags(options []option) (flags []flag) {
	for len(options) > 0 {
		var words []string
		for ; len(options) > 0 && options[0].forwarded() != nil; options = options[1:] {
			words = append(words, options[0].forwarded()...)
		}
		for i, o := range splitOptions(words) {
			if i > 0 && o.isInput() { // the front end gets no inputs this way, so it is a value
				last := &flags[len(flags)-1]
				last.option = append(last.option, o...)
			} else {
				flags = append(flags, flag{o, true})
			}
		}
		if len(options) > 0 {
			flags, options = append(flags, flag{options[0], false}), options[1:]
		}
	}
	return flags
}
