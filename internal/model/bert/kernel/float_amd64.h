// The floating-point kernels, written once for both register widths. portable.go says what each computes.
// The including file defines the kernels' names, the registers V0 to V14, their size VECTOR in bytes, and:
//   FOLD(op, v, y, x)  combines the lanes of one register (named at all three widths) into its first; clobbers Y15
//   STORE_BYTES(to)    stores V0's 32-bit lanes as saturated unsigned bytes; clobbers Y15

#define FOLD_256(op, y, x) \
	VEXTRACTF128 $1, y, X15; op X15, x, x; \
	VPERMILPS $0x4e, x, X15; op X15, x, x; \
	VPERMILPS $0xb1, x, X15; op X15, x, x

#define CONSTANT(field, i, v) VBROADCASTSS ·constants+(field+4*i)(SB), v
#define ZERO(v) VXORPS v, v, v

// NEXT advances the element index AX by n vectors and repeats from label until it reaches CX.
#define NEXT(n, label) ADDQ $(n*VECTOR/4), AX; CMPQ AX, CX; JLT label

TEXT EXTENT(SB), NOSPLIT, $0-32
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	VMOVUPS (SI), V0
	VMOVAPS V0, V1
	XORQ AX, AX
step:
	VMOVUPS (SI)(AX*4), V2
	VMOVUPS VECTOR(SI)(AX*4), V3
	VMINPS V2, V3, V4; VMINPS V4, V0, V0
	VMAXPS V2, V3, V4; VMAXPS V4, V1, V1
	NEXT(2, step)
	FOLD(VMINPS, V0, Y0, X0)
	FOLD(VMAXPS, V1, Y1, X1)
	VMOVSS X0, lo+24(FP)
	VMOVSS X1, hi+28(FP)
	VZEROUPPER
	RET

TEXT ROUND(SB), NOSPLIT, $0-56
	MOVQ levels_base+0(FP), DI
	MOVQ x_base+24(FP), SI
	MOVQ x_len+32(FP), CX
	VBROADCASTSS scale+48(FP), V1
	VBROADCASTSS shift+52(FP), V2
	ZERO(V3)
	XORQ AX, AX
step:
	VMOVUPS (SI)(AX*4), V0
	VFMADD213PS V2, V1, V0
	VCVTPS2DQ V0, V0
	VPMAXSD V3, V0, V0
	STORE_BYTES((DI)(AX*1))
	NEXT(1, step)
	VZEROUPPER
	RET

#define MULTIPLY_ROW(from, left, right) VBROADCASTSS from, V10; VFMADD231PS V8, V10, left; VFMADD231PS V9, V10, right
#define STORE_ROW(left, right) VMOVUPS left, (BX); VMOVUPS right, VECTOR(BX); LEAQ (BX)(R8*4), BX

// A tile is four rows by two vectors.
TEXT MATMUL(SB), NOSPLIT, $0-120
	MOVQ cRow+72(FP), R8
	MOVQ aRow+80(FP), R9
	MOVQ aColumn+88(FP), R10
	MOVQ bRow+96(FP), R11
	MOVQ columns+112(FP), CX
	LEAQ (R9)(R9*2), R12
	XORQ AX, AX
tile:
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	MOVQ depth+104(FP), BX
	LEAQ (DX)(AX*4), DX
	ZERO(V0); ZERO(V1); ZERO(V2); ZERO(V3); ZERO(V4); ZERO(V5); ZERO(V6); ZERO(V7)
step:
	VMOVUPS (DX), V8
	VMOVUPS VECTOR(DX), V9
	MULTIPLY_ROW((SI), V0, V1)
	MULTIPLY_ROW((SI)(R9*4), V2, V3)
	MULTIPLY_ROW((SI)(R9*8), V4, V5)
	MULTIPLY_ROW((SI)(R12*4), V6, V7)
	LEAQ (SI)(R10*4), SI
	LEAQ (DX)(R11*4), DX
	DECQ BX; JNZ step
	MOVQ c_base+0(FP), BX
	LEAQ (BX)(AX*4), BX
	STORE_ROW(V0, V1); STORE_ROW(V2, V3); STORE_ROW(V4, V5); STORE_ROW(V6, V7)
	NEXT(2, tile)
	VZEROUPPER
	RET

#define FIRST_ROW LEAQ (DI)(AX*4), SI; MOVQ DX, BX
#define NEXT_ROW(label) LEAQ (SI)(R8*4), SI; DECQ BX; JNZ label

TEXT SOFTMAX(SB), NOSPLIT, $0-40
	MOVQ x_base+0(FP), DI
	MOVQ stride+24(FP), R8
	MOVQ rows+32(FP), DX
	MOVQ $const_Lanes, CX
	CONSTANT(constantTable_exp2, 0, V8); CONSTANT(constantTable_exp2, 1, V9); CONSTANT(constantTable_exp2, 2, V10)
	CONSTANT(constantTable_exp2, 3, V11); CONSTANT(constantTable_exp2, 4, V12)
	CONSTANT(constantTable_exp2Floor, 0, V13)
	XORQ AX, AX
columns:
	FIRST_ROW
	VMOVUPS (SI), V0
top:
	VMAXPS (SI), V0, V0
	NEXT_ROW(top)
	FIRST_ROW
	ZERO(V1)
power:
	VMOVUPS (SI), V2
	VSUBPS V0, V2, V2
	VMAXPS V13, V2, V2
	VCVTPS2DQ V2, V3 // the whole part goes straight into the exponent
	VCVTDQ2PS V3, V4
	VSUBPS V4, V2, V2
	VMOVAPS V8, V4
	VFMADD213PS V9, V2, V4; VFMADD213PS V10, V2, V4; VFMADD213PS V11, V2, V4; VFMADD213PS V12, V2, V4
	VPSLLD $23, V3, V3
	VPADDD V3, V4, V4
	VMOVUPS V4, (SI)
	VADDPS V4, V1, V1
	NEXT_ROW(power)
	CONSTANT(constantTable_one, 0, V0)
	VDIVPS V1, V0, V1
	FIRST_ROW
scale:
	VMULPS (SI), V1, V2
	VMOVUPS V2, (SI)
	NEXT_ROW(scale)
	NEXT(1, columns)
	VZEROUPPER
	RET

TEXT GELU(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), SI
	MOVQ x_len+8(FP), CX
	CONSTANT(constantTable_phi, 0, V4); CONSTANT(constantTable_phi, 1, V5); CONSTANT(constantTable_phi, 2, V6)
	CONSTANT(constantTable_phi, 3, V7); CONSTANT(constantTable_phi, 4, V8); CONSTANT(constantTable_phi, 5, V9)
	CONSTANT(constantTable_phi, 6, V10); CONSTANT(constantTable_phi, 7, V11); CONSTANT(constantTable_half, 0, V12)
	CONSTANT(constantTable_phiRange, 0, V13); CONSTANT(constantTable_phiRange, 1, V14)
	XORQ AX, AX
step:
	VMOVUPS (SI)(AX*4), V0
	VMAXPS V13, V0, V0
	VMINPS V14, V0, V1
	VMULPS V1, V1, V2
	VMOVAPS V4, V3
	VFMADD213PS V5, V2, V3; VFMADD213PS V6, V2, V3; VFMADD213PS V7, V2, V3; VFMADD213PS V8, V2, V3
	VFMADD213PS V9, V2, V3; VFMADD213PS V10, V2, V3; VFMADD213PS V11, V2, V3; VFMADD213PS V12, V1, V3
	VMULPS V0, V3, V3
	VMOVUPS V3, (SI)(AX*4)
	NEXT(1, step)
	VZEROUPPER
	RET

TEXT ADDNORM(SB), NOSPLIT, $0-96
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	MOVQ residual_base+24(FP), SI
	MOVQ gain_base+48(FP), R8
	MOVQ bias_base+72(FP), R9
	ZERO(V0); ZERO(V1)
	VCVTSI2SSQ CX, X0, X3
	XORQ AX, AX
mean:
	VMOVUPS (DI)(AX*4), V2
	VADDPS (SI)(AX*4), V2, V2
	VMOVUPS V2, (DI)(AX*4)
	VADDPS V2, V0, V0
	NEXT(1, mean)
	FOLD(VADDPS, V0, Y0, X0)
	VDIVSS X3, X0, X0
	VBROADCASTSS X0, V0
	XORQ AX, AX
variance:
	VSUBPS (DI)(AX*4), V0, V2
	VMULPS V2, V2, V2
	VADDPS V2, V1, V1
	NEXT(1, variance)
	FOLD(VADDPS, V1, Y1, X1)
	VFMADD231SS ·constants+constantTable_epsilon(SB), X3, X1
	VDIVSS X1, X3, X1
	VSQRTSS X1, X1, X1
	VBROADCASTSS X1, V1
	XORQ AX, AX
scale:
	VMOVUPS (DI)(AX*4), V2
	VSUBPS V0, V2, V2
	VMULPS (R8)(AX*4), V1, V3
	VFMADD213PS (R9)(AX*4), V3, V2
	VMOVUPS V2, (DI)(AX*4)
	NEXT(1, scale)
	VZEROUPPER
	RET
