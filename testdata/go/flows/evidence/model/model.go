// Package model knows that a parcel may have no sender.
package model

type Address struct{ Town, Street string }

type Parcel struct{ Sender *Address }

func (p *Parcel) Town() string {
	if p.Sender == nil {
		return ""
	}
	return p.Sender.Town
}

func (p *Parcel) IsFrom(town string) bool { return p.Sender != nil && p.Sender.Town == town }

func (p *Parcel) IsLocal() bool { return p.Sender == nil || p.Sender.Town == "" }
