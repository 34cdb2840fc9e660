package main

import "fmt"

// An outline is the kind of a type that is thrown or caught.
type outline uint8

const (
	anObject outline = iota
	aPointer
	aVoidPointer
	theNullptr
	anything
)

type exceptionType struct {
	outline  outline
	class    int
	constant bool // of what a pointer points to
}

// catches follows [except.handle].
func (h *hierarchy) catches(handler, thrown exceptionType) bool {
	switch {
	case handler.outline == anything || thrown.outline == theNullptr && handler.outline != anObject:
		return true
	case thrown.constant && !handler.constant:
		return false
	case handler.outline == aVoidPointer:
		return thrown.outline == aPointer
	}
	return handler.outline == thrown.outline && h.hasPublicBase(thrown.class, handler.class)
}

// exception returns a throw within a try block, or within two of which the inner one rethrows. Its
// verdict has a digit for each handler that is entered.
func (q questioner) exception() question {
	kind, expression, thrown := q.thrown()
	body, handlers := "throw "+expression+";", int64(0)
	for _, then := range pick(q.rng, []string{""}, []string{"throw;", ""}) {
		body = "try { " + body + " }"
		for i, count, caught := 1, 1+q.rng.IntN(4), false; i <= count; i++ {
			// One in eight is for the wrong sort of thing altogether.
			declaration, got, handler := q.handler((thrown.outline == anObject) == (q.rng.IntN(8) != 0))
			if i == count && q.rng.IntN(6) == 0 {
				declaration, got, handler = "...", "0", exceptionType{outline: anything}
			}
			body += fmt.Sprintf(" catch (%s) { entered = 10 * entered + %d; got = mix(got, %s); %s }", declaration, i, got, then)
			if !caught && q.catches(handler, thrown) {
				caught, handlers = true, 10*handlers+int64(i)
			}
		}
	}
	return question{kind, fmt.Sprintf("long entered = 0, got = 0; try { %s } catch (...) {} return entered * %d + got;", body, verdictUnit), handlers}
}

func (q questioner) thrown() (kind, expression string, t exceptionType) {
	v := q.view()
	if q.rng.IntN(2) == 0 { // most bases have no bases of their own
		v = q.views(q.class)[0]
	}
	switch n := q.rng.IntN(12); {
	case n < 5:
		return "thrown object", q.name(q.class) + "()", exceptionType{anObject, q.class, false}
	case n < 9:
		return "thrown pointer", v.pointer, exceptionType{aPointer, v.class, false}
	case n == 9:
		return "thrown pointer", fmt.Sprintf("(const %s *)%s", q.name(v.class), v.pointer), exceptionType{aPointer, v.class, true}
	case n == 10:
		return "thrown null", fmt.Sprintf("(%s *)nullptr", q.name(v.class)), exceptionType{aPointer, v.class, false}
	}
	return "thrown null", "nullptr", exceptionType{outline: theNullptr}
}

// handler returns what a handler declares, and an expression for what it has got.
func (q questioner) handler(ofObject bool) (declaration, got string, t exceptionType) {
	to, constant, qualifier := q.target(), q.rng.IntN(3) == 0, ""
	if constant {
		qualifier = "const "
	}
	if ofObject {
		if got = q.field(to, "&e"); !q.classes[to].bare && !constant {
			got += "++" // which a later handler sees, unless this one has a copy
		}
		return qualifier + q.name(to) + pick(q.rng, " e", " &e", " &e"),
			fmt.Sprintf("mix(%s, distance(&e, dynamic_cast<const void *>(&e)))", got), exceptionType{anObject, to, false}
	}
	switch q.rng.IntN(10) {
	case 0:
		return qualifier + "void *e", "e ? distance(e, x) : -1", exceptionType{aVoidPointer, 0, constant}
	case 1:
		return "decltype(nullptr)", "0", exceptionType{outline: theNullptr}
	}
	return qualifier + q.name(to) + pick(q.rng, " *e", " *e", " *const &e"),
		fmt.Sprintf("e ? mix(%s, distance(e, x)) : -1", q.field(to, "e")), exceptionType{aPointer, to, constant}
}
