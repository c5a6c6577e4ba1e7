package judge

import "testing"

func TestFindSignature(t *testing.T) {
	whole, none := signature{whole: true}, signature{}
	for _, c := range []struct {
		name, text string
		want       signature
	}{
		{"doejane", "Jane Doe, Assignment 4", whole},
		{"doejane", "DOE,JANE", whole},
		{"doejane", "by janedoe42", whole},
		{"doejane", "Jane Q. Doe", whole},
		{"doejane", "First name: Jane\nLast name: Doe", whole},
		{"doejane", "J A N E   D O E", whole},
		{"Jane Doe", "Doe_Jane", whole},
		{"Jane Mary Doe", "Doe Mary Jane", whole},
		{"oneilmaryann", "Mary-Ann O'Neil", whole},
		{"Mary Ann O'Neil", "Maryann ONeil", whole},
		{"José Núñez", "NUNEZ, Jose", whole},
		{"nunezjose", "José Núñez", whole},
		{"Łukasz Groß", "Lukasz Gross", whole},
		{"Иван Петров", "ПЕТРОВ Иван", whole},
		{"太郎 山田", "名前は山田太郎です", whole},
		{"伟 王", "姓名王伟", whole},
		{"김민준", "이름: 김 민준", whole},

		{"doejane", "Jane, Assignment 4", signature{part: "jane"}},
		{"doejane", "John Doe", signature{part: "doe"}},
		{"doejane", "J. Doe", signature{part: "doe"}},
		{"Jane Mary Doe", "Jane Doe", signature{part: "jane"}},
		{"Jonathan Li", "by Li", signature{part: "li"}},
		{"liwei", "by Li", signature{part: "li"}},
		{"山田太郎", "山田です", signature{part: "山田"}},

		{"doejane", "Your Name, Assignment 4", none},
		{"doejane", "Janet Doerr", none},
		{"martinson", "Lab 4 is in, on time", none},
		{"mathewsanna", "the board, n = 45, is a square", none},
		{"Ann Na", "a board of n by n cells", none},
		{"Ge Ne", "Generation 1", none},
	} {
		if got := findSignature(c.text, c.name); got != c.want {
			t.Errorf("%q in %q: got %+v, want %+v", c.name, c.text, got, c.want)
		}
	}
}
