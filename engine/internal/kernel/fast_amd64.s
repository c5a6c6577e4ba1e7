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

// LANES sums the rows of 64 cells that a vector holds.
#define LANES(cell, beside1, beside2, sum1, sum2) \
	VPADDQ cell, cell, beside2; \
	VPSRLQ $1, cell, sum1;      \
	SUM(cell, beside1, beside2, sum1, sum2)

// STEPLANES is STEP for vector j of a square, in place.
#define STEPLANES(j, a1, a2, cell, s1, s2, nextCell, n1, n2, b1, b2) \
	VMOVDQU (32*(j+1))(SI), nextCell;        \
	LANES(nextCell, n1, n2, b1, b2);         \
	LIFE(a1, a2, cell, s1, s2, b1, b2, Y12); \
	VMOVDQU Y12, (32*(j))(SI)

// STEPFOUR makes four vectors. Then the sums have changed registers, and the rows are back.
#define STEPFOUR(j, a1, a2, b1, b2, c1, c2) \
	STEPLANES(j, a1, a2, Y6, Y7, Y8, Y9, Y10, Y11, c1, c2);   \
	STEPLANES(j+1, b1, b2, Y9, Y10, Y11, Y6, Y7, Y8, a1, a2); \
	STEPLANES(j+2, c1, c2, Y6, Y7, Y8, Y9, Y10, Y11, b1, b2); \
	STEPLANES(j+3, a1, a2, Y9, Y10, Y11, Y6, Y7, Y8, c1, c2)

// What comes in from the sides of the square is wrong, but cannot reach the middle in time.
//
// func lifeSquareAVX2(square *[17][4]uint64, generations int)
TEXT ·lifeSquareAVX2(SB), NOSPLIT, $0-16
	MOVQ square+0(FP), SI
	MOVQ generations+8(FP), CX

generation:
	// The rows above those of the first vector are the last one's moved down a
	// lane, and the rows below those of the last are the first one's moved up.
	VMOVDQU (SI), Y6
	VPERMQ  $0x93, (32*15)(SI), Y9
	VPERMQ  $0x39, Y6, Y15
	VMOVDQU Y15, (32*16)(SI)
	LANES(Y9, Y10, Y11, Y0, Y1)
	LANES(Y6, Y7, Y8, Y2, Y3)
	STEPFOUR(0, Y0, Y1, Y2, Y3, Y4, Y5)
	STEPFOUR(4, Y2, Y3, Y4, Y5, Y0, Y1)
	STEPFOUR(8, Y4, Y5, Y0, Y1, Y2, Y3)
	STEPFOUR(12, Y0, Y1, Y2, Y3, Y4, Y5)
	DECQ    CX
	JNZ     generation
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
