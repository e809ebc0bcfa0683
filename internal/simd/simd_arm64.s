#include "textflag.h"

// Instructions that Go's assembler lacks. Operands are register numbers, the destination first.
#define SDOT(d, n, m)   WORD $(0x4e809400 | m<<16 | n<<5 | d)
#define SMULL(d, n, m)  WORD $(0x0e20c000 | m<<16 | n<<5 | d)
#define SMULL2(d, n, m) WORD $(0x4e20c000 | m<<16 | n<<5 | d)
#define SADALP(d, n)    WORD $(0x4e606800 | n<<5 | d)

// WIDE_DOT adds to the sum of d's lanes what SDOT would.
#define WIDE_DOT(d, n, m) SMULL(6, n, m); SMULL2(7, n, m); SADALP(d, 6); SADALP(d, 7)

#define DOTS(dot) \
	MOVD rows_base+24(FP), R0; MOVD stride+48(FP), R1; MOVD out_base+56(FP), R2; MOVD out_len+64(FP), R3; \
row: \
	MOVD query_base+0(FP), R4; MOVD query_len+8(FP), R5; MOVD R0, R6; \
	VEOR V0.B16, V0.B16, V0.B16; VEOR V1.B16, V1.B16, V1.B16; \
step: \
	VLD1.P 32(R4), [V2.B16, V3.B16]; VLD1.P 32(R6), [V4.B16, V5.B16]; \
	dot(0, 2, 4); dot(1, 3, 5); \
	SUBS $32, R5; BNE step; \
	VADD V1.S4, V0.S4, V0.S4; VADDV V0.S4, V0; FMOVS.P F0, 4(R2); \
	ADD R1, R0; SUBS $1, R3; BNE row; \
	RET

TEXT ·dotsSDOT(SB), NOSPLIT, $0-80
	DOTS(SDOT)

TEXT ·dotsNEON(SB), NOSPLIT, $0-80
	DOTS(WIDE_DOT)
