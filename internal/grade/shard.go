package grade

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
)

// ParseShard reads "I/N".
func ParseShard(text string) (*result.Shard, error) {
	left, right, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(left)
	count, errCount := strconv.Atoi(right)
	areNumbers := errIndex == nil && errCount == nil
	if !areNumbers || index < 1 || index > count {
		return nil, fmt.Errorf("--shard %q is not I/N with I from 1 to N, as in 2/8", text)
	}
	return &result.Shard{Index: index, Count: count}, nil
}

// Select returns the students of a shard, or all of them for nil, and adds the
// class to the shard's digest. A student's shard depends on the id alone, so a
// late submission moves nobody else.
func Select(students []roster.Student, shard *result.Shard) []roster.Student {
	if shard == nil {
		return students
	}
	class := sha256.New()
	fmt.Fprint(class, shard.Class)
	var chosen []roster.Student
	for _, s := range students {
		sum := sha256.Sum256([]byte(s.ID))
		class.Write(sum[:])
		if binary.BigEndian.Uint64(sum[:])%uint64(shard.Count) == uint64(shard.Index-1) {
			chosen = append(chosen, s)
		}
	}
	shard.Class = hex.EncodeToString(class.Sum(nil))
	return chosen
}
