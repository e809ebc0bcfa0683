// Vector instructions that Go's assembler lacks. Operands are register numbers, the destination first,
// and lanes are 32 bits wide unless the name says otherwise.

#define ENCODE(opcode, d, n, m) WORD $(opcode | (m)<<16 | (n)<<5 | (d))

#define ZERO(d)         ENCODE(0x4f000400, d, 0, 0)
#define COPY(d, n)      ENCODE(0x4ea01c00, d, n, n)
#define DUP(d, n, lane) ENCODE(0x4e040400 | (lane)<<19, d, n, 0)

#define FADD(d, n, m)  ENCODE(0x4e20d400, d, n, m)
#define FSUB(d, n, m)  ENCODE(0x4ea0d400, d, n, m)
#define FMUL(d, n, m)  ENCODE(0x6e20dc00, d, n, m)
#define FDIV(d, n, m)  ENCODE(0x6e20fc00, d, n, m)
#define FMLA(d, n, m)  ENCODE(0x4e20cc00, d, n, m)
#define FMAX(d, n, m)  ENCODE(0x4e20f400, d, n, m)
#define FMIN(d, n, m)  ENCODE(0x4ea0f400, d, n, m)
#define FADDP(d, n, m) ENCODE(0x6e20d400, d, n, m)
#define FMAXV(d, n)    ENCODE(0x6e30f800, d, n, 0)
#define FMINV(d, n)    ENCODE(0x6eb0f800, d, n, 0)
#define FSQRT(d, n)    ENCODE(0x6ea1f800, d, n, 0)
#define SCVTF(d, n)    ENCODE(0x4e21d800, d, n, 0)
#define FCVTNS(d, n)   ENCODE(0x4e21a800, d, n, 0)

#define SQXTN_4H(d, n)     ENCODE(0x0e614800, d, n, 0)
#define SQXTN2_8H(d, n)    ENCODE(0x4e614800, d, n, 0)
#define SQXTN_8B(d, n)     ENCODE(0x0e214800, d, n, 0)
#define SMULL_8H(d, n, m)  ENCODE(0x0e20c000, d, n, m)
#define SMULL2_8H(d, n, m) ENCODE(0x4e20c000, d, n, m)
#define ADDP_8H(d, n, m)   ENCODE(0x4e60bc00, d, n, m)
#define SADALP(d, n)       ENCODE(0x4e606800, d, n, 0)

#define SDOT_LANE(d, n, m, lane) ENCODE(0x4f80e000 | ((lane)&1)<<21 | ((lane)>>1)<<11, d, n, m)

// A tile of a matrix product is four rows of four vectors, in V16 to V31.
#define ZERO_ROW(first) ZERO(first); ZERO(first+1); ZERO(first+2); ZERO(first+3)
#define ZERO_TILE ZERO_ROW(16); ZERO_ROW(20); ZERO_ROW(24); ZERO_ROW(28)

// STORE_TILE writes the rows from address to on, stride bytes apart, and leaves to at the row after.
#define STORE_TILE(to, stride) \
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], (to)(stride); \
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], (to)(stride); \
	VST1.P [V24.S4, V25.S4, V26.S4, V27.S4], (to)(stride); \
	VST1.P [V28.S4, V29.S4, V30.S4, V31.S4], (to)(stride)
