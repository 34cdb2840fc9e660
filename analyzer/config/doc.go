// Package config reads .pegaa.toml.
package config
