package vm

type Machine struct{ stack []any }

func (m *Machine) Push(v any) { m.stack = append(m.stack, v) }

func (m *Machine) Pop() any {
	v := m.stack[len(m.stack)-1]
	m.stack = m.stack[:len(m.stack)-1]
	return v
}

func (m *Machine) number() int {
	return m.Pop().(int)
}

func (m *Machine) Add() { m.Push(m.number() + m.number()) }

func (m *Machine) Equal() {
	a, b := m.number(), m.number()
	if a == b {
		m.Push(1)
	} else {
		m.Push(0)
	}
}
