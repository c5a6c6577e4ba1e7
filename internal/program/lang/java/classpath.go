package java

import (
	"bytes"
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// libraries lists the jars, and the folders from which compiled classes may be found.
func libraries(files fileset.Set) (classPath []string) {
	// The course's files come last in a project, and first here.
	for _, f := range slices.Backward(files) {
		switch extension := strings.ToLower(path.Ext(f.Path)); {
		case strings.ContainsAny(f.Path, ":;*"):
		case extension == ".jar" && strings.HasPrefix(string(f.Data[:min(len(f.Data), 2)]), "PK"):
			classPath = append(classPath, f.Path)
		case extension == ".class":
			root, ok := strings.CutSuffix("./"+f.Path, "/"+className(f.Data)+".class")
			if ok && !slices.Contains(classPath, root) {
				classPath = append(classPath, root)
			}
		}
	}
	return classPath
}

// constantSizes gives the size of each kind of entry in a class file's table of constants,
// by its tag in section 4.4 of the Java Virtual Machine Specification.
var constantSizes = map[byte]int{
	3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2,
}

// className returns the name that a Java class file declares, as in "chn/util/FileInput",
// or "" if it is damaged. It says how far above the file the class path must start.
func className(data []byte) string {
	const text, long, double, header = 1, 5, 6, 10
	if len(data) < header || !bytes.HasPrefix(data, []byte("\xca\xfe\xba\xbe")) {
		return ""
	}
	count, rest := int(binary.BigEndian.Uint16(data[8:])), data[header:]
	constants := map[int][]byte{}
	for i := 1; i < count; i++ {
		if len(rest) < 3 {
			return ""
		}
		kind, from, to := rest[0], 1, 1+constantSizes[rest[0]]
		if kind == text {
			from, to = 3, 3+int(binary.BigEndian.Uint16(rest[1:]))
		}
		if to > len(rest) {
			return ""
		}
		constants[i], rest = rest[from:to], rest[to:]
		if kind == long || kind == double {
			i++
		}
	}
	if len(rest) < 4 {
		return ""
	}
	class := constants[int(binary.BigEndian.Uint16(rest[2:]))]
	if len(class) != 2 {
		return ""
	}
	return string(constants[int(binary.BigEndian.Uint16(class))])
}
