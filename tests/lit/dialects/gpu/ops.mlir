// RUN: minimlir-opt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s

!a = !gpu.mma_matrix<16x8xf16, "AOp">
!b = !gpu.mma_matrix<8x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf16, "COp">
!i = memref<?xindex>
!f = memref<?xf32>

module attributes {gpu.container_module} {
gpu.module @m <#gpu.select_object<1>> [#nvvm.target] attributes {sym_visibility = "private", a} {
 gpu.func @k(%a: f32 {t.x}) workgroup(%w: memref<4xf32,3> {llvm.align = 4}, %w2: memref<4xf32>) private(%p: memref<1xf32,5>) kernel attributes {known_block_size = array<i32: 1,2,3>, zz} {
  %0 = gpu.all_reduce add %a uniform {} : (f32) -> f32
  %1 = gpu.all_reduce %a { ^bb0(%x: f32, %y: f32): gpu.yield %x : f32 } : (f32) -> f32
  %2 = gpu.subgroup_reduce add %a cluster(size = 4, stride = 1) : (f32) -> f32
  %3 = gpu.subgroup_reduce add %a : (f32) -> f32
  %l = gpu.lane_id
  %4 = gpu.warp_execute_on_lane_0(%l)[32] args(%a : f32) -> (f32) { ^bb0(%q: f32): gpu.yield %q : f32 } {x}
  gpu.warp_execute_on_lane_0(%l)[32] { }
  gpu.printf "a", %a : f32
  gpu.return }
 gpu.func @e() -> (f32 {t.y}) { %0 = arith.constant 1.0 : f32 gpu.return %0 : f32 }
}
gpu.binary @b [#gpu.object<#nvvm.target, "x">, #gpu.object<#nvvm.target, properties = {}, kernels = <[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"k", (i32) -> (), metadata = {a}, arg_attrs = [{}]>]>, bin = "x">, #gpu.object<#nvvm.target, kernels = #gpu.kernel_table<>, fatbin = "x">]
gpu.binary @b2 <#gpu.select_object<#nvvm.target>> {a} [#gpu.object<#nvvm.target, "x">]
func.func @f(%n: index, %a: f32, %s: i32, %m: memref<?xf32>) attributes {a = [#gpu.mask<0xffffffffffffffff>, #gpu.mask<0x30>, #gpu.loop_dim_map<map = (d0) -> (d0), processor = block_x, bound = (d0) -> (d0)>, #gpu.memory_space<private>, #gpu<thread<x>>, #gpu<dim  x>, #gpu.address_space< global >, #gpu<shuffle_mode up>]} {
 %t = gpu.wait async
 %u = gpu.launch async [%t] clusters(%c1,%c2,%c3) in (%d1=%n,%d2=%n,%d3=%n) blocks(%b1,%b2,%b3) in (%g1=%n,%g2=%n,%g3=%n) threads(%t1,%t2,%t3) in (%s1=%n,%s2=%n,%s3=%n) dynamic_shared_memory_size %s module(@a) function(@b) workgroup(%w: memref<4xf32,3>) private(%p: memref<1xf32,5>) { gpu.terminator } {x}
 gpu.launch blocks(%b1,%b2,%b3) in (%g1=%n,%g2=%n,%g3=%n) threads(%t1,%t2,%t3) in (%s1=%n,%s2=%n,%s3=%n) {gpu.terminator}
 gpu.launch_func @m::@k blocks in (%n,%n,%n) threads in (%n,%n,%n) args(%a : f32)
 %v = gpu.launch_func async [%t] @m::@k clusters in (%s,%s,%s) blocks in (%s,%s,%s) threads in (%s,%s,%s) : i32 dynamic_shared_memory_size %s args(%a : f32) {x}
 gpu.launch_func <%s : i32> @b::@k blocks in (%n,%n,%n) threads in (%n,%n,%n) args()
 gpu.wait
 gpu.wait []
 gpu.wait [%t]
 %m1 = gpu.alloc () : memref<1xf32>
 %m2 = gpu.alloc host_shared (%n) : memref<?xf32>
 %m3:2 = gpu.alloc async [%t] host_shared (%n) : memref<?xf32>
 gpu.dealloc %m1 : memref<1xf32>
 %x = gpu.dealloc async %m1 : memref<1xf32>
 %sp = gpu.create_2to4_spmat {PRUNE_AND_CHECK} %n, %n, %m : memref<?xf32>
 %dn = gpu.create_dn_tensor %m, %n : index into memref<?xf32>
 %bs:3 = gpu.spmm_buffer_size async %sp{TRANSPOSE}, %dn{NON_TRANSPOSE}, %dn : index, index into f32
 %bt = gpu.spmv_buffer_size %sp, %dn, %dn into f32
 %de = gpu.spgemm_create_descr
 %we = gpu.spgemm_work_estimation_or_compute {COMPUTE} %sp, %sp, %sp, %de, %n, %m : f32 into memref<?xf32>
 %gs:3 = gpu.spmat_get_size %sp
 %mm = gpu.subgroup_mma_constant_matrix %a : !gpu.mma_matrix<16x16xf32, "COp">
 %bc = gpu.subgroup_broadcast %a, specific_lane %s : f32
 gpu.set_default_device {a} %s
 return
}
func.func @ids() {
 %0 = gpu.thread_id x
 %1 = gpu.block_id y upper_bound 8
 %2 = gpu.block_dim z
 %3 = gpu.grid_dim x {note}
 %4 = gpu.global_id x
 %5 = gpu.cluster_id x
 %6 = gpu.cluster_dim y
 %7 = gpu.cluster_block_id z
 %8 = gpu.cluster_dim_blocks x
 %9 = gpu.lane_id upper_bound 32
 %10 = gpu.subgroup_id upper_bound 4 : index
 %11 = gpu.num_subgroups : index
 %12 = gpu.subgroup_size : index
 return
}
func.func @lanes(%a: f32, %v: vector<2xi32>, %s: i32) {
 %0:2 = gpu.shuffle xor %a, %s, %s : f32
 %1:2 = gpu.rotate %v, 3, 16 : vector<2xi32>
 %2 = gpu.subgroup_broadcast %a, first_active_lane : f32
 %3 = gpu.subgroup_reduce xor %v uniform cluster(size = 4, stride = 2) : (vector<2xi32>) -> vector<2xi32>
 %4 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
 gpu.barrier
 gpu.printf "done\n"
 return
}
func.func @memory(%m: memref<4xf32>, %u: memref<*xf32>, %a: f32, %n: index, %t: !gpu.async.token) {
 %0 = gpu.alloc ()[%n] : memref<4xf32, strided<[1], offset: ?>>
 %1 = gpu.memcpy async [%t, %t] %0, %m : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32>
 gpu.memset [%1] %m, %a : memref<4xf32>, f32
 gpu.host_register %u : memref<*xf32>
 gpu.host_unregister %u : memref<*xf32>
 return
}
func.func @matrices(%m: memref<32x32xf16>, %i: index, %c: !c) {
 %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !a
 %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index, transpose} : memref<32x32xf16> -> !b
 %0 = gpu.subgroup_mma_compute %a, %b, %c {b_transpose} : !a, !b -> !c
 %1 = gpu.subgroup_mma_elementwise addf %0, %c : (!c, !c) -> !c
 %2 = gpu.subgroup_mma_extract_thread_local %1[%i] : !c -> f16
 %3 = gpu.subgroup_mma_insert_thread_local %2, %1[%i] : f16, !c -> !c
 gpu.subgroup_mma_store_matrix %3, %m[%i, %i] {leadDimension = 32 : index} : !c, memref<32x32xf16>
 return
}
func.func @sparse(%n: index, %i: !i, %f: !f, %d: !gpu.sparse.dntensor_handle, %g: !gpu.sparse.spgemmop_handle) {
 %s, %t = gpu.create_coo async %n, %n, %n, %i, %i, %f : !i, !i, !f
 %1 = gpu.create_coo_aos %n, %n, %n, %i, %f : !i, !f
 %2 = gpu.create_csr [%t] %n, %n, %n, %i, %i, %f : !i, !i, !f
 %3 = gpu.create_csc %n, %n, %n, %i, %i, %f : !i, !i, !f
 %4 = gpu.create_bsr %n, %n, %n, %n, %n, %i, %i, %f : !i, !i, !f
 %5:2 = gpu.create_2to4_spmat async [%t] {PRUNE_ONLY} %n, %n, %f : !f
 gpu.set_csr_pointers %2, %i, %i, %f : !i, !i, !f
 gpu.spmv %s{CONJUGATE_TRANSPOSE}, %d, %d, %f : !f into f32
 %6 = gpu.spmm_buffer_size %s, %d, %d : index into f32
 gpu.spmm %s, %d{TRANSPOSE}, %d, %f, %f : !f, !f into f32
 %7 = gpu.sddmm_buffer_size %d, %d, %s into f32
 gpu.sddmm %d, %d, %s, %f : !f into f32
 gpu.spgemm_copy %s, %s, %s, %g : f32
 gpu.spgemm_destroy_descr %g
 %8 = gpu.destroy_dn_tensor async %d
 gpu.destroy_sp_mat %s
 return
}
}
