package plugins

import "flows/quiet/internal/registry"

func init() { registry.Add("default", func() {}) }
