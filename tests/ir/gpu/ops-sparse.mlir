module {
  func.func @sparse(%arg0: index, %arg1: memref<?xindex>, %arg2: memref<?xf64>, %arg3: !gpu.async.token) {
    %dnTensor, %asyncToken = gpu.create_dn_tensor async [%arg3] %arg2, %arg0, %arg0 : index, index into memref<?xf64>
    %spmat, %asyncToken_0 = gpu.create_coo async [%arg3] %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %spmat_1 = gpu.create_coo_aos  %arg0, %arg0, %arg0, %arg1, %arg2 : memref<?xindex>, memref<?xf64>
    %spmat_2, %asyncToken_3 = gpu.create_csr async %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %spmat_4 = gpu.create_csc [%arg3] %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %spmat_5 = gpu.create_bsr  %arg0, %arg0, %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %spMat, %asyncToken_6 = gpu.create_2to4_spmat async [%arg3]{ PRUNE_ONLY} %arg0, %arg0, %arg2 : memref<?xf64>
    %spMat_7 = gpu.create_2to4_spmat { PRUNE_AND_CHECK} %arg0, %arg0, %arg2 : memref<?xf64>
    %rows, %cols, %nnz, %asyncToken_8 = gpu.spmat_get_size async [%arg3] %spmat
    gpu.set_csr_pointers  %spmat_2, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf64>
    %bufferSz, %asyncToken_9 = gpu.spmv_buffer_size async [%arg3] %spmat{ TRANSPOSE}, %dnTensor, %dnTensor into f64
    gpu.spmv  %spmat, %dnTensor, %dnTensor, %arg2 : memref<?xf64> into f64
    %bufferSzs:2, %asyncToken_10 = gpu.spmm_buffer_size async [%arg3] %spmat, %dnTensor{ CONJUGATE_TRANSPOSE}, %dnTensor : index, index into f64
    %0 = gpu.spmm async [%arg3] %spmat{ TRANSPOSE}, %dnTensor{ TRANSPOSE}, %dnTensor, %arg2, %arg2 : memref<?xf64>, memref<?xf64> into f64
    %bufferSz_11 = gpu.sddmm_buffer_size  %dnTensor, %dnTensor, %spmat into f32
    %1 = gpu.sddmm async [%arg3] %dnTensor{ TRANSPOSE}, %dnTensor, %spmat, %arg2 : memref<?xf64> into f32
    %desc, %asyncToken_12 = gpu.spgemm_create_descr async [%arg3]
    %bufferSzNew, %asyncToken_13 = gpu.spgemm_work_estimation_or_compute async [%arg3]{ WORK_ESTIMATION} %spmat, %spmat_1{ TRANSPOSE}, %spmat_2, %desc, %arg0, %arg2 : f64 into memref<?xf64>
    %2 = gpu.spgemm_copy async [%arg3] %spmat, %spmat_1, %spmat_2, %desc : f64
    gpu.spgemm_destroy_descr  %desc
    %3 = gpu.destroy_sp_mat async [%arg3] %spmat
    gpu.destroy_dn_tensor  %dnTensor
    return
  }
}

