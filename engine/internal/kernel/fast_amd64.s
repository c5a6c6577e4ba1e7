//go:build !purego

#include "textflag.h"

// These kernels follow the portable ones in rule.go. Only VEX instructions may
// appear here: a legacy SSE instruction among them stalls the processor.
//
// lifeAVX2 and anyAVX2 walk down one column of 256-bit vectors after another.
// R8, R9: the top of the column in dst and src    DX: the stride in bytes
// DI, SI: the current row in dst and src          BX, CX: words and rows left

// SUM takes a row's west neighbours in beside2 and its east ones in sum1. It makes
// the sum of the two beside each cell, and the sum of all three.
#define SUM(cell, beside1, beside2, sum1, sum2) \
	VPXOR sum1, beside2, beside1; \
	VPAND sum1, beside2, beside2; \
	VPXOR cell, beside1, sum1;    \
	VPAND cell, beside1, sum2;    \
	VPOR  beside2, sum2, sum2

// ROW reads and sums the next row.
#define ROW(cell, beside1, beside2, sum1, sum2) \
	VMOVDQU (SI), beside2;          \
	VMOVDQU 16(SI), sum1;           \
	VMOVDQU 8(SI), cell;            \
	ADDQ    DX, SI;                 \
	SUM(cell, beside1, beside2, sum1, sum2)

// LIFE makes the next generation of a row. It destroys above1 and above2.
#define LIFE(above1, above2, cell, beside1, beside2, below1, below2, out) \
	VPXOR   above1, below1, Y12;    \
	VPAND   above1, below1, above1; \
	VPXOR   above2, below2, Y13;    \
	VPOR    above2, below2, above2; \
	VPAND   Y12, beside1, Y14;      \
	VPXOR   Y12, beside1, Y12;      \
	VPXOR   beside2, Y13, Y13;      \
	VPOR    Y14, above1, above1;    \
	VPOR    cell, Y12, Y12;         \
	VPXOR   above1, Y13, Y13;       \
	VPOR    above1, beside2, Y14;   \
	VPAND   Y13, Y12, Y12;          \
	VPXOR   above2, Y14, Y14;       \
	VPAND   Y14, Y12, out

// STEP makes one row, and leaves the column after the last. The three sums and two
// rows in use change registers from one step to the next, and are back after six.
#define STEP(a1, a2, cell, s1, s2, nextCell, n1, n2, b1, b2) \
	ROW(nextCell, n1, n2, b1, b2);           \
	LIFE(a1, a2, cell, s1, s2, b1, b2, Y12); \
	VMOVDQU Y12, (DI);                       \
	ADDQ    DX, DI;                          \
	DECQ    CX;                              \
	JZ      next

// func lifeAVX2(dst, src *uint64, stride, words, rows int)
TEXT ·lifeAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), R8
	MOVQ src+8(FP), R9
	MOVQ stride+16(FP), DX
	MOVQ words+24(FP), BX
	SHLQ $3, DX

column:
	MOVQ R8, DI
	MOVQ R9, SI
	MOVQ rows+32(FP), CX
	ROW(Y9, Y10, Y11, Y0, Y1)
	ROW(Y6, Y7, Y8, Y2, Y3)

rows:
	STEP(Y0, Y1, Y6, Y7, Y8, Y9, Y10, Y11, Y4, Y5)
	STEP(Y2, Y3, Y9, Y10, Y11, Y6, Y7, Y8, Y0, Y1)
	STEP(Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y2, Y3)
	STEP(Y0, Y1, Y9, Y10, Y11, Y6, Y7, Y8, Y4, Y5)
	STEP(Y2, Y3, Y6, Y7, Y8, Y9, Y10, Y11, Y0, Y1)
	STEP(Y4, Y5, Y9, Y10, Y11, Y6, Y7, Y8, Y2, Y3)
	JMP rows

next:
	ADDQ $32, R8
	ADDQ $32, R9
	SUBQ $4, BX
	JNZ  column
	VZEROUPPER
	RET

// turns has the lane numbers that move a vector down by one from offset 0, and up
// by one from offset 8.
DATA turns<>+0(SB)/8, $0x0000000000000007
DATA turns<>+8(SB)/8, $0x0000000200000001
DATA turns<>+16(SB)/8, $0x0000000400000003
DATA turns<>+24(SB)/8, $0x0000000600000005
DATA turns<>+32(SB)/8, $0x0000000000000007
GLOBL turns<>(SB), RODATA|NOPTR, $40

// LANES sums the rows of 32 cells that a vector holds.
#define LANES(cell, beside1, beside2, sum1, sum2) \
	VPADDD cell, cell, beside2; \
	VPSRLD $1, cell, sum1;      \
	SUM(cell, beside1, beside2, sum1, sum2)

// BESIDE makes again, in Y10 and Y11, a sum that there was no room to keep.
#define BESIDE(cell) \
	VPADDD cell, cell, Y11; \
	VPSRLD $1, cell, Y12;   \
	VPXOR  Y12, Y11, Y10;   \
	VPAND  Y12, Y11, Y11

// MIDDLE leaves the middle 16 cells of the middle four rows in the low half.
#define MIDDLE(rows) \
	VPERMQ $0x09, rows, rows; \
	VPSLLD $8, rows, rows;    \
	VPSRLD $16, rows, rows

// The whole square stays in Y0 to Y3: lane i of Yj is row 4i+j. What comes in
// from the sides is wrong, but cannot reach the middle in time.
//
// func lifeSquareAVX2(middle, nw, ne, sw, se *Block, generations int)
TEXT ·lifeSquareAVX2(SB), NOSPLIT, $0-48
	MOVQ       middle+0(FP), DI
	MOVQ       nw+8(FP), AX
	MOVQ       ne+16(FP), BX
	MOVQ       sw+24(FP), SI
	MOVQ       se+32(FP), DX
	MOVQ       generations+40(FP), CX
	VMOVDQU    (AX), Y0
	VMOVDQU    (SI), Y1
	VPUNPCKLWD (BX), Y0, Y4
	VPUNPCKHWD (BX), Y0, Y5
	VPUNPCKLWD (DX), Y1, Y6
	VPUNPCKHWD (DX), Y1, Y7
	VPERM2I128 $0x20, Y6, Y4, Y0
	VPERM2I128 $0x20, Y7, Y5, Y1
	VPERM2I128 $0x31, Y6, Y4, Y2
	VPERM2I128 $0x31, Y7, Y5, Y3

generation:
	// The rows above those of Y0 are Y3's moved down a lane, and the rows below
	// those of Y3 are Y0's moved up. The latter wait where the result will go.
	VMOVDQU turns<>+0(SB), Y4
	VPERMD  Y3, Y4, Y15
	VMOVDQU turns<>+8(SB), Y4
	VPERMD  Y0, Y4, Y4
	VMOVDQU Y4, (DI)
	LANES(Y15, Y10, Y11, Y4, Y5)
	LANES(Y0, Y10, Y11, Y6, Y7)
	LANES(Y1, Y12, Y13, Y8, Y9)
	LIFE(Y4, Y5, Y0, Y10, Y11, Y8, Y9, Y0)
	LANES(Y2, Y12, Y13, Y4, Y5)
	BESIDE(Y1)
	LIFE(Y6, Y7, Y1, Y10, Y11, Y4, Y5, Y1)
	LANES(Y3, Y12, Y13, Y6, Y7)
	BESIDE(Y2)
	LIFE(Y8, Y9, Y2, Y10, Y11, Y6, Y7, Y2)
	VMOVDQU (DI), Y15
	LANES(Y15, Y12, Y13, Y8, Y9)
	BESIDE(Y3)
	LIFE(Y4, Y5, Y3, Y10, Y11, Y8, Y9, Y3)
	DECQ    CX
	JNZ     generation

	MIDDLE(Y0)
	MIDDLE(Y1)
	MIDDLE(Y2)
	MIDDLE(Y3)
	VPACKUSDW   X1, X0, X0
	VPACKUSDW   X3, X2, X2
	VINSERTI128 $1, X2, Y0, Y0
	VMOVDQU     Y0, (DI)
	VZEROUPPER
	RET

// MASKED loads a neighbour, or zero if mask i leaves it out.
#define MASKED(from, i, to) \
	VMOVDQU from, to; \
	VPAND   (32*(i))(AX), to, to

// ADD3 is a full adder. It leaves the ones in a and the twos in b.
#define ADD3(a, b, c) \
	VPXOR a, b, Y14;   \
	VPAND a, b, b;     \
	VPXOR Y14, c, a;   \
	VPAND Y14, c, Y14; \
	VPOR  Y14, b, b

// TERM is term i plus the cell, in Y15, times term i+1.
#define TERM(i, to) \
	VPAND (32*(9+i))(AX), Y15, to; \
	VPXOR (32*(8+i))(AX), to, to

// PLUS adds the product of input and factor to sum, and destroys factor.
#define PLUS(input, factor, sum) \
	VPAND input, factor, factor; \
	VPXOR factor, sum, sum

// PAIR is the four terms from i, with the ones of the count in Y0.
#define PAIR(i, to) \
	TERM(i, to);    \
	TERM(i+2, Y14); \
	PLUS(Y0, Y14, to)

// func anyAVX2(dst, src *uint64, stride, words, rows int, rule *[26][4]uint64)
TEXT ·anyAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), R8
	MOVQ src+8(FP), R9
	MOVQ stride+16(FP), DX
	MOVQ words+24(FP), BX
	MOVQ rule+40(FP), AX
	SHLQ $3, DX

column:
	MOVQ R8, DI
	MOVQ R9, SI
	MOVQ rows+32(FP), CX

row:
	MASKED(0(SI), 0, Y0)
	MASKED(8(SI), 1, Y1)
	MASKED(16(SI), 2, Y2)
	ADD3(Y0, Y1, Y2)
	MASKED(0(SI)(DX*2), 5, Y2)
	MASKED(8(SI)(DX*2), 6, Y3)
	MASKED(16(SI)(DX*2), 7, Y4)
	ADD3(Y2, Y3, Y4)
	MASKED(0(SI)(DX*1), 3, Y4)
	MASKED(16(SI)(DX*1), 4, Y5)
	VMOVDQU 8(SI)(DX*1), Y15
	VPXOR   Y4, Y5, Y6
	VPAND   Y4, Y5, Y5
	ADD3(Y0, Y2, Y6)
	ADD3(Y1, Y3, Y5)

	// The count: ones in Y0, twos in Y1, fours in Y3, eights in Y2.
	VPAND Y1, Y2, Y4
	VPXOR Y1, Y2, Y1
	VPAND Y3, Y4, Y2
	VPXOR Y3, Y4, Y3

	PAIR(0, Y4)
	PAIR(4, Y5)
	PAIR(8, Y6)
	PAIR(12, Y7)
	TERM(16, Y8)
	PLUS(Y1, Y5, Y4)
	PLUS(Y1, Y7, Y6)
	PLUS(Y2, Y8, Y4)
	PLUS(Y3, Y6, Y4)
	VMOVDQU Y4, (DI)
	ADDQ    DX, SI
	ADDQ    DX, DI
	DECQ    CX
	JNZ     row

	ADDQ $32, R8
	ADDQ $32, R9
	SUBQ $4, BX
	JNZ  column
	VZEROUPPER
	RET
