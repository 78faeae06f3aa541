memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @global(%i: index, %j: index) -> i32 {
  %0 = memref.get_global @table : memref<2x3xi32>
  %1 = memref.load %0[%i, %j] : memref<2x3xi32>
  return %1 : i32
}
func.func @allocations(%m: memref<4xi32>, %n: index, %i: index) -> (i32, i32, index) {
  %c0 = arith.constant 0 : index
  %0 = memref.alloc() : memref<4xi32>
  memref.copy %m, %0 : memref<4xi32> to memref<4xi32>
  %1 = memref.realloc %0(%n) : memref<4xi32> to memref<?xi32>
  %2 = memref.load %1[%i] : memref<?xi32>
  %size = memref.dim %1, %c0 : memref<?xi32>
  memref.dealloc %1 : memref<?xi32>
  %3 = memref.alloca_scope -> i32 {
    %cell = memref.alloca() : memref<i32>
    %junk = memref.load %cell[] : memref<i32>
    %mask = arith.constant 6 : i32
    %some = arith.andi %junk, %mask : i32
    memref.alloca_scope.return %some : i32
  }
  return %2, %3, %size : i32, i32, index
}
func.func @subview(%m: memref<6x8xi16>, %at: index, %size: index, %step: index, %i: index)
    -> (i16, index, index, index) {
  %0 = memref.subview %m[%at, 1] [%size, 1] [%step, 1] : memref<6x8xi16> to memref<?xi16, strided<[?], offset: ?>>
  %1 = memref.load %0[%i] : memref<?xi16, strided<[?], offset: ?>>
  %base, %offset, %length, %stride = memref.extract_strided_metadata %0
      : memref<?xi16, strided<[?], offset: ?>> -> memref<i16>, index, index, index
  return %1, %offset, %length, %stride : i16, index, index, index
}
func.func @reshapes(%m: memref<4x6xi16>, %i: index, %j: index) -> (i16, i16, i16, i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x6xi16> into memref<24xi16>
  %wide = memref.expand_shape %flat [[0, 1]] output_shape [3, 8] : memref<24xi16> into memref<3x8xi16>
  %0 = memref.load %wide[%i, %j] : memref<3x8xi16>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<4x6xi16> to memref<6x4xi16, strided<[1, 6]>>
  %1 = memref.load %turned[%i, %j] : memref<6x4xi16, strided<[1, 6]>>
  %other = memref.reinterpret_cast %m to offset: [%j], sizes: [3, 5], strides: [%i, 2]
      : memref<4x6xi16> to memref<3x5xi16, strided<[?, 2], offset: ?>>
  %2 = memref.load %other[%i, %j] : memref<3x5xi16, strided<[?, 2], offset: ?>>
  %sizes = memref.alloca() : memref<2xindex>
  %c6 = arith.constant 6 : index
  %c4 = arith.constant 4 : index
  memref.store %c6, %sizes[%c0] : memref<2xindex>
  memref.store %c4, %sizes[%c1] : memref<2xindex>
  %tall = memref.reshape %m(%sizes) : (memref<4x6xi16>, memref<2xindex>) -> memref<?x?xi16>
  %3 = memref.load %tall[%i, %j] : memref<?x?xi16>
  return %0, %1, %2, %3 : i16, i16, i16, i16
}
func.func @bytes(%m: memref<16xi8>, %shift: index, %i: index, %x: f16) -> i16 {
  %0 = memref.view %m[%shift][] : memref<16xi8> to memref<4xi16>
  %1 = memref.load %0[%i] : memref<4xi16>
  %c8 = arith.constant 8 : index
  %2 = memref.view %m[%c8][] : memref<16xi8> to memref<4xi16>
  memref.store %1, %2[%i] : memref<4xi16>
  return %1 : i16
}
func.func @same_views(%a: memref<4xi32>, %b: memref<4xi32>, %i: index) -> (i32, index, index) {
  %p, %q = memref.distinct_objects %a, %b : memref<4xi32>, memref<4xi32>
  %aligned = memref.assume_alignment %p, 4 : memref<4xi32>
  %far = memref.memory_space_cast %aligned : memref<4xi32> to memref<4xi32, 1>
  memref.prefetch %q[%i], read, locality<3>, data : memref<4xi32>
  %0 = memref.load %far[%i] : memref<4xi32, 1>
  memref.store %0, %q[%i] : memref<4xi32>
  %any = memref.cast %a : memref<4xi32> to memref<*xi32>
  %rank = memref.rank %any : memref<*xi32>
  %part = memref.subview %a[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  %start = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
  %again = memref.extract_aligned_pointer_as_index %part : memref<2xi32, strided<[1], offset: 1>> -> index
  %distance = arith.subi %again, %start : index
  return %0, %rank, %distance : i32, index, index
}
func.func @generic_atomic(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xi32> {
  ^bb0(%old: i32):
    %new = arith.subi %old, %x : i32
    memref.atomic_yield %new : i32
  }
  return %0 : i32
}
func.func @buffers_of_tensors(%t: tensor<4xi32>, %m: memref<4xi32>, %n: memref<4xi32>, %i: index) -> (i32, i32) {
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<4xi32>
  bufferization.materialize_in_destination %copy in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
  bufferization.dealloc_tensor %copy : tensor<4xi32>
  %buffer = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %0 = memref.load %buffer[%i] : memref<4xi32>
  %value = bufferization.to_tensor %n restrict : memref<4xi32> to tensor<4xi32>
  %1 = tensor.extract %value[%i] : tensor<4xi32>
  return %0, %1 : i32, i32
}
func.func @clones(%m: memref<4xi32>, %i: index, %c: i1) -> (i32, i1) {
  %0 = bufferization.clone %m : memref<4xi32> to memref<4xi32>
  %owned = bufferization.dealloc (%0 : memref<4xi32>) if (%c) retain (%0 : memref<4xi32>)
  %1 = memref.load %0[%i] : memref<4xi32>
  return %1, %owned : i32, i1
}
