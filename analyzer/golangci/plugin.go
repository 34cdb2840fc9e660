package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/pegaa/pegaa/analyzer/vet"
)

func init() {
	register.Plugin("pegaa", func(settings any) (register.LinterPlugin, error) {
		options, err := register.DecodeSettings[vet.Options](settings)
		options.PathInMessage = true
		return plugin{options}, err
	})
}

type plugin struct{ options vet.Options }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{vet.New(p.options)}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
