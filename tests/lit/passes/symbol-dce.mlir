// RUN: minimlir-opt %s --symbol-dce --allow-unregistered-dialect --split-input-file -o %t
// RUN: FileCheck %s < %t
// RUN: not grep dead %t

// CHECK-LABEL: module @calls
//       CHECK:   memref.global "private" @table
//       CHECK:   func.func private @leaf
//       CHECK:   func.func private @middle
//       CHECK:   func.func @main
module @calls {
  memref.global "private" @table : memref<4xf32>
  memref.global "private" @dead_table : memref<4xf32>
  func.func private @leaf()
  func.func nested @dead_nested()
  func.func private @middle() {
    %0 = memref.get_global @table : memref<4xf32>
    %1 = func.constant @leaf : () -> ()
    return
  }
  func.func private @dead_ping() {
    %0 = memref.get_global @dead_table : memref<4xf32>
    call @dead_pong() : () -> ()
    return
  }
  func.func private @dead_pong() {
    call @dead_ping() : () -> ()
    return
  }
  func.func @main() {
    affine.for %i = 0 to 2 {
      func.call @middle() : () -> ()
    }
    return
  }
}

// -----

// CHECK-LABEL: module @references
//       CHECK:   func.func private @in_array
//       CHECK:   func.func private @"in text"
//       CHECK:   module @inner
//  CHECK-NEXT:     func.func nested @by_path
module @references {
  func.func private @in_array()
  func.func private @"in text"()
  module @inner attributes {sym_visibility = "private"} {
    func.func nested @by_path()
    func.func private @dead_inside()
  }
  module @dead_module attributes {sym_visibility = "private"} {
    func.func @public_inside() {
      return
    }
  }
  "toy.user"() {a = [{b = @in_array}], c = #toy.ref<@"in text">, d = @inner::@by_path} : () -> ()
}
