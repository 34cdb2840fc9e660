package target

type Target interface{ Name() string }

type Snapshotter interface{ Snapshot() int }

type disk struct{ generation int }

func (*disk) Name() string { return "disk" }

func (d *disk) Snapshot() int { d.generation++; return d.generation }

type tape struct{}

func (tape) Name() string { return "tape" }

func Open(kind string) Target {
	if kind == "tape" {
		return tape{}
	}
	return &disk{}
}
