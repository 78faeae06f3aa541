func.func @f(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  memref.store %x, %m[%i] : memref<4xi32>
  %r = memref.load %m[%i] : memref<4xi32>
  return %r : i32
}
