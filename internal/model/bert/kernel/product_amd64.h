// What the integer products share. They work down the rows four at a time, with these registers:
//   DI out    R8 its stride    SI levels    R9 their depth    R10 three times that
//   R11 grids    CX rows left    DX weights    R12 terms    BX inputs left

#define PRODUCT_ARGUMENTS(log2Columns) \
	MOVQ out_base+0(FP), DI; MOVQ stride+24(FP), R8; MOVQ levels_base+32(FP), SI; \
	MOVQ grids_base+56(FP), R11; MOVQ grids_len+64(FP), CX; MOVQ terms_base+104(FP), R12; \
	MOVQ weights_len+88(FP), R9; SHRQ $log2Columns, R9; LEAQ (R9)(R9*2), R10

#define START_TILE MOVQ weights_base+80(FP), DX; MOVQ R9, BX
#define NEXT_GROUP(label) ADDQ $4, SI; ADDQ $64, DX; SUBQ $4, BX; JNZ label
#define NEXT_TILE(label) ADDQ R10, SI; SUBQ $4, CX; JNZ label

// START_ROW and END_ROW enclose the OUTPUTs of one row.
#define START_ROW VBROADCASTSS grid_step(R11), V8; VBROADCASTSS grid_origin(R11), V9
#define END_ROW ADDQ $grid__size, R11; LEAQ (DI)(R8*4), DI

// OUTPUT turns the integer sums of the row's i-th vector into outputs; its terms start at offset at.
#define OUTPUT(sums, i, at) \
	VCVTDQ2PS sums, sums; \
	VMULPS (at+Terms_scale)(R12), sums, sums; \
	VFMADD213PS (at+Terms_bias)(R12), V8, sums; \
	VFMADD231PS (at+Terms_sum)(R12), V9, sums; \
	VMOVUPS sums, (i*VECTOR)(DI)
