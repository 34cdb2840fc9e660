// Package golib models what Go has built in: maps, channels, slices, strings, interface values and recover, and the decoding of data.
package golib
