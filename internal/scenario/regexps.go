package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

func readRegexp(text string) (*regexp.Regexp, error) {
	const longest = 1000
	if len(text) > longest {
		return nil, fmt.Errorf("the regular expression is past the limit of %d bytes; shorten it", longest)
	}
	if strings.Contains(text, "\b") {
		return nil, errors.New(`between double quotes \b is a backspace; use single quotes`)
	}
	re, err := regexp.Compile(text)
	if err != nil {
		return nil, fmt.Errorf("%w; write a regular expression in Go's syntax, in single quotes", err)
	}
	return re, nil
}

func readCapture(text string) (*regexp.Regexp, error) {
	re, err := readRegexp(text)
	if err == nil && re.NumSubexp() != 1 {
		return nil, fmt.Errorf(`it has %s; `+
			`put one pair of brackets around the value, as in 'Total: (\d+)', and write any other group as (?:...)`,
			message.Count(re.NumSubexp(), "capture", "captures"))
	}
	return re, err
}
