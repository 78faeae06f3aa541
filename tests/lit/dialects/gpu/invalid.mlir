// RUN: minimlir-opt %s --split-input-file --verify-diagnostics=only-expected

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{gpu.container_module}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}

// -----

module attributes {gpu.container_module} {
gpu.module @m {
  gpu.func @k(%v: f32) { gpu.return }
}
func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{which is no kernel}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}
}

// -----

module attributes {gpu.container_module} {
gpu.module @m {
  gpu.func @k(%v: f32) kernel { gpu.return }
}
func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{takes (f32)}}
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{address space 'workgroup'}}
  gpu.launch blocks(%i, %j, %k) in (%a = %n, %b = %n, %c = %n) threads(%x, %y, %z) in (%d = %n, %e = %n, %f = %n) workgroup(%w: memref<4xf32, #gpu.address_space<private>>) { gpu.terminator }
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{expected 'gpu.terminator'}}
  gpu.launch blocks(%i, %j, %k) in (%a = %n, %b = %n, %c = %n) threads(%x, %y, %z) in (%d = %n, %e = %n, %f = %n) { gpu.yield }
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{either a kind}}
  %0 = gpu.all_reduce %v {} : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{cannot reduce}}
  %0 = gpu.all_reduce xor %v {} : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{power of two}}
  %0 = gpu.subgroup_reduce add %v cluster(size = 3) : (f32) -> f32
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{below its width}}
  %0:2 = gpu.rotate %v, 8, 8 : f32
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{expects a lane}}
  %0 = gpu.subgroup_broadcast %v, specific_lane : f32
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{1 dynamic sizes}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{the same shape}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<5xf32>
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{one of x, y, z}}
  %0 = gpu.thread_id w
  return
}

// -----

func.func @f(%n: index, %v: f32) {
  // expected-error @+1 {{address_space<workgroup>}}
  %0 = gpu.dynamic_shared_memory : memref<?xi8>
  return
}

// -----

func.func @f(%n: index, %w: vector<32xf32>) {
  // expected-error @+1 {{cannot spread}}
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<2xf32>) { gpu.yield %w : vector<32xf32> }
  return
}

// -----

// expected-error @+1 {{two axes}}
func.func private @f(!gpu.mma_matrix<16xf16, "AOp">)

// -----

// expected-error @+1 {{three sizes}}
func.func private @f() attributes {gpu.known_block_size = array<i32: 1>}

// -----

gpu.module @m {
  // expected-error @+1 {{cannot have results}}
  gpu.func @k(%v: f32) -> f32 kernel { gpu.return %v : f32 }
}

// -----

// expected-error @+1 {{at least one object}}
gpu.binary @b []
