package cxx

import "github.com/pegaa/pegaa/frontend/ir"

// supplies are the sources of input that a program can write itself.
func supplies() []ir.SupplyFunctions {
	type functions = map[string]ir.Operand
	name := ir.Operand{Kind: ir.Terminated}
	return []ir.SupplyFunctions{
		{Readers: functions{"getenv": name, "secure_getenv": name}, Writers: functions{"setenv": name, "putenv": name, "unsetenv": name, "clearenv": {}}},
		{Readers: functions{"getchar": {}, "getchar_unlocked": {}, "getc": {}, "fgetc": {}, "getc_unlocked": {}, "fgets": {}, "fgets_unlocked": {}, "fgetc_unlocked": {}, "fread": {}, "fscanf": {}, "__isoc99_fscanf": {}, "__isoc23_fscanf": {}}, Writers: functions{"ungetc": {}, "fmemopen": {}, "fopencookie": {}, "funopen": {}}},
		{Readers: functions{"read": {}, "pread": {}, "recv": {}}, Writers: functions{"pipe": {}, "pipe2": {}, "socketpair": {}}, Waits: true},
	}
}
