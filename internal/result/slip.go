package result

// Slip is a line that is proven to be at fault, though no known mistake describes it. With its edit
// and at most one other, the program is right on every case and on fresh starts. Without it, it is not.
type Slip struct {
	At   *Place `json:"at"`
	Edit *Edit  `json:"edit,omitempty"`
	// Hidden says that only a hidden case showed that the edit is needed.
	Hidden bool `json:"hidden,omitempty"`
}

const slipCause = "There is a slip on this line: one comparison, number, sign or name in it is wrong."

// SetSlips also gives the first slip's line to a diagnosis that has none.
func (d *Diagnosis) SetSlips(slips []Slip) {
	d.Slips = slips
	if d.At == nil && len(slips) > 0 {
		d.At, d.Cause, d.AtHidden = slips[0].At, slipCause, slips[0].Hidden
	}
}

// Fault is a line at fault as a report tells it. Edit may be nil.
type Fault struct {
	At    *Place
	Cause string
	Edit  *Edit
}

// Faults lists the lines of a diagnosis, which may be nil, that are no mistake's. Each is there once.
func (d *Diagnosis) Faults() (faults []Fault) {
	if d == nil {
		return nil
	}
	if d.At != nil && d.Cause != slipCause {
		faults = append(faults, Fault{At: d.At, Cause: d.Cause})
	}
	for _, s := range d.Slips {
		faults = append(faults, Fault{s.At, slipCause, s.Edit})
	}
	return faults
}
