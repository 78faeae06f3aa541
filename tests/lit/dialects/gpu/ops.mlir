// RUN: minimlir-opt %s --allow-unregistered-dialect --verify-roundtrip > %t
// RUN: grep -v '^//' %s | diff - %t
// The text is what mlir-opt 22 prints, with its double and trailing spaces.
module attributes {gpu.container_module} {
  gpu.module @m<#gpu.select_object<1 : i64>> [#nvvm.target] attributes {a, sym_visibility = "private"} {
    gpu.func @k(%arg0: f32 {t.x}) workgroup(%arg1 : memref<4xf32, 3> {llvm.align = 4 : i64}, %arg2 : memref<4xf32>) private(%arg3 : memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 1, 2, 3>, zz} {
      %0 = gpu.all_reduce  add %arg0 uniform {
      } : (f32) -> f32
      %1 = gpu.all_reduce  %arg0 {
      ^bb0(%arg4: f32, %arg5: f32):
        gpu.yield %arg4 : f32
      } : (f32) -> f32
      %2 = gpu.subgroup_reduce  add %arg0 cluster(size = 4) : (f32) -> f32
      %3 = gpu.subgroup_reduce  add %arg0 : (f32) -> f32
      %4 = gpu.lane_id
      %5 = gpu.warp_execute_on_lane_0(%4)[32] args(%arg0 : f32) -> (f32) {
      ^bb0(%arg4: f32):
        gpu.yield %arg4 : f32
      } {x}
      gpu.warp_execute_on_lane_0(%4)[32] {
      }
      gpu.printf "a", %arg0 : f32
      gpu.return
    }
    gpu.func @e() -> (f32 {t.y}) {
      %cst = arith.constant 1.000000e+00 : f32
      gpu.return %cst : f32
    }
  }
  gpu.binary @b2 <#gpu.select_object<#nvvm.target>> {a} [#gpu.object<#nvvm.target, "x">]
  gpu.binary @b  [#gpu.object<#nvvm.target, "x">, #gpu.object<#nvvm.target, properties = {}, kernels = <[#gpu.kernel_metadata<"k", (i32) -> (), arg_attrs = [{}], metadata = {a}>, #gpu.kernel_metadata<"z", () -> ()>]>, bin = "x">, #gpu.object<#nvvm.target, kernels = <>, "x">]
  func.func @f(%arg0: index, %arg1: f32, %arg2: i32, %arg3: memref<?xf32>) attributes {a = [#gpu.mask<18446744073709551615>, #gpu.mask<48>, #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>, #gpu.memory_space<private>, #gpu.thread<x>, #gpu<dim x>, #gpu.address_space<global>, #gpu<shuffle_mode up>]} {
    %0 = gpu.wait async
    %1 = gpu.launch async [%0] clusters(%arg16, %arg17, %arg18) in (%arg19 = %arg0, %arg20 = %arg0, %arg21 = %arg0) blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) threads(%arg7, %arg8, %arg9) in (%arg13 = %arg0, %arg14 = %arg0, %arg15 = %arg0) dynamic_shared_memory_size %arg2 module(@a) function(@b) workgroup(%arg22 : memref<4xf32, 3>) private(%arg23 : memref<1xf32, 5>) {
      gpu.terminator
    } {x}
    gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) threads(%arg7, %arg8, %arg9) in (%arg13 = %arg0, %arg14 = %arg0, %arg15 = %arg0) {
      gpu.terminator
    }
    gpu.launch_func  @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg1 : f32)
    %2 = gpu.launch_func async [%0] @m::@k clusters in (%arg2, %arg2, %arg2) blocks in (%arg2, %arg2, %arg2) threads in (%arg2, %arg2, %arg2) : i32 dynamic_shared_memory_size %arg2 args(%arg1 : f32) {x}
    gpu.launch_func <%arg2 : i32> @b::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
    gpu.wait 
    gpu.wait 
    gpu.wait [%0]
    %memref = gpu.alloc  () : memref<1xf32>
    %memref_0 = gpu.alloc  host_shared (%arg0) : memref<?xf32>
    %memref_1, %asyncToken = gpu.alloc async [%0] host_shared (%arg0) : memref<?xf32>
    gpu.dealloc  %memref : memref<1xf32>
    %3 = gpu.dealloc async %memref : memref<1xf32>
    %spMat = gpu.create_2to4_spmat { PRUNE_AND_CHECK} %arg0, %arg0, %arg3 : memref<?xf32>
    %dnTensor = gpu.create_dn_tensor  %arg3, %arg0 : index into memref<?xf32>
    %bufferSzs:2, %asyncToken_2 = gpu.spmm_buffer_size async %spMat{ TRANSPOSE}, %dnTensor, %dnTensor : index, index into f32
    %bufferSz = gpu.spmv_buffer_size  %spMat, %dnTensor, %dnTensor into f32
    %desc = gpu.spgemm_create_descr 
    %bufferSzNew = gpu.spgemm_work_estimation_or_compute { COMPUTE} %spMat, %spMat, %spMat, %desc, %arg0, %arg3 : f32 into memref<?xf32>
    %rows, %cols, %nnz = gpu.spmat_get_size  %spMat
    %4 = gpu.subgroup_mma_constant_matrix %arg1 : !gpu.mma_matrix<16x16xf32, "COp">
    %5 = gpu.subgroup_broadcast %arg1,  specific_lane %arg2 : f32
    gpu.set_default_device {a} %arg2
    return
  }
  func.func @ids() {
    %thread_id_x = gpu.thread_id  x
    %block_id_y = gpu.block_id  y upper_bound 8
    %block_dim_z = gpu.block_dim  z
    %grid_dim_x = gpu.grid_dim  x {note}
    %global_id_x = gpu.global_id  x
    %cluster_id_x = gpu.cluster_id  x
    %cluster_dim_y = gpu.cluster_dim  y
    %cluster_block_id_z = gpu.cluster_block_id  z
    %cluster_dim_blocks_x = gpu.cluster_dim_blocks  x
    %0 = gpu.lane_id upper_bound 32
    %1 = gpu.subgroup_id upper_bound 4 : index
    %2 = gpu.num_subgroups : index
    %3 = gpu.subgroup_size : index
    return
  }
  func.func @lanes(%arg0: f32, %arg1: vector<2xi32>, %arg2: i32) {
    %shuffleResult, %valid = gpu.shuffle  xor %arg0, %arg2, %arg2 : f32
    %rotateResult, %valid_0 = gpu.rotate %arg1, 3, 16 : vector<2xi32>
    %0 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
    %1 = gpu.subgroup_reduce  xor %arg1 uniform cluster(size = 4, stride = 2) : (vector<2xi32>) -> vector<2xi32>
    %2 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.barrier
    gpu.printf "done\0A"
    return
  }
  func.func @memory(%arg0: memref<4xf32>, %arg1: memref<*xf32>, %arg2: f32, %arg3: index, %arg4: !gpu.async.token) {
    %memref = gpu.alloc  ()[%arg3] : memref<4xf32, strided<[1], offset: ?>>
    %0 = gpu.memcpy async [%arg4, %arg4] %memref, %arg0 : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32>
    gpu.memset [%0] %arg0, %arg2 : memref<4xf32>, f32
    gpu.host_register %arg1 : memref<*xf32>
    gpu.host_unregister %arg1 : memref<*xf32>
    return
  }
  func.func @matrices(%arg0: memref<32x32xf16>, %arg1: index, %arg2: !gpu.mma_matrix<16x16xf16, "COp">) {
    %0 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x8xf16, "AOp">
    %1 = gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !gpu.mma_matrix<8x16xf16, "BOp">
    %2 = gpu.subgroup_mma_compute %0, %1, %arg2 {b_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    %3 = gpu.subgroup_mma_elementwise  addf %2, %arg2 : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
    %4 = gpu.subgroup_mma_extract_thread_local %3[%arg1] : !gpu.mma_matrix<16x16xf16, "COp"> -> f16
    %5 = gpu.subgroup_mma_insert_thread_local %4, %3[%arg1] : f16, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %5, %arg0[%arg1, %arg1] {leadDimension = 32 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<32x32xf16>
    return
  }
  func.func @sparse(%arg0: index, %arg1: memref<?xindex>, %arg2: memref<?xf32>, %arg3: !gpu.sparse.dntensor_handle, %arg4: !gpu.sparse.spgemmop_handle) {
    %spmat, %asyncToken = gpu.create_coo async %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_0 = gpu.create_coo_aos  %arg0, %arg0, %arg0, %arg1, %arg2 : memref<?xindex>, memref<?xf32>
    %spmat_1 = gpu.create_csr [%asyncToken] %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_2 = gpu.create_csc  %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spmat_3 = gpu.create_bsr  %arg0, %arg0, %arg0, %arg0, %arg0, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    %spMat, %asyncToken_4 = gpu.create_2to4_spmat async [%asyncToken]{ PRUNE_ONLY} %arg0, %arg0, %arg2 : memref<?xf32>
    gpu.set_csr_pointers  %spmat_1, %arg1, %arg1, %arg2 : memref<?xindex>, memref<?xindex>, memref<?xf32>
    gpu.spmv  %spmat{ CONJUGATE_TRANSPOSE}, %arg3, %arg3, %arg2 : memref<?xf32> into f32
    %bufferSzs = gpu.spmm_buffer_size  %spmat, %arg3, %arg3 : index into f32
    gpu.spmm  %spmat, %arg3{ TRANSPOSE}, %arg3, %arg2, %arg2 : memref<?xf32>, memref<?xf32> into f32
    %bufferSz = gpu.sddmm_buffer_size  %arg3, %arg3, %spmat into f32
    gpu.sddmm  %arg3, %arg3, %spmat, %arg2 : memref<?xf32> into f32
    gpu.spgemm_copy  %spmat, %spmat, %spmat, %arg4 : f32
    gpu.spgemm_destroy_descr  %arg4
    %0 = gpu.destroy_dn_tensor async %arg3
    gpu.destroy_sp_mat  %spmat
    return
  }
}

