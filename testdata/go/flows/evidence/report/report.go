// Package report does not.
package report

import "flows/evidence/model"

func Heading(p *model.Parcel) string {
	return "From " + p.Sender.Town // warn: null-deref
}
