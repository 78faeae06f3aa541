// RUN: minimlir-opt %s --canonicalize | FileCheck %s

func.func private @use(memref<?xf32>)

// CHECK-LABEL: @nothing_to_free
//  CHECK-NEXT:   memref.store
//  CHECK-NEXT:   call @use
func.func @nothing_to_free(%m: memref<?xf32>, %x: f32, %i: index) {
  memref.alloca_scope {
    memref.store %x, %m[%i] : memref<?xf32>
  }
  call @use(%m) : (memref<?xf32>) -> ()
  return
}

// CHECK-LABEL: @frees_early
//  CHECK-NEXT:   memref.alloca_scope
//  CHECK-NEXT:     memref.alloca(%arg1)
func.func @frees_early(%m: memref<?xf32>, %n: index) {
  memref.alloca_scope {
    %0 = memref.alloca(%n) : memref<?xf32>
    func.call @use(%0) : (memref<?xf32>) -> ()
  }
  call @use(%m) : (memref<?xf32>) -> ()
  return
}

// CHECK-LABEL: @ends_with_the_function
//  CHECK-NEXT:   memref.alloca(%arg0)
//  CHECK-NEXT:   call @use
//  CHECK-NEXT:   return
func.func @ends_with_the_function(%n: index) {
  memref.alloca_scope {
    %0 = memref.alloca(%n) : memref<?xf32>
    func.call @use(%0) : (memref<?xf32>) -> ()
  }
  return
}

// The size of the second buffer is not known outside.
// CHECK-LABEL: @hoisted
//       CHECK:   %[[N:.+]] = tensor.dim
//  CHECK-NEXT:   memref.alloca(%[[N]])
//  CHECK-NEXT:   scf.if
//  CHECK-NEXT:     %[[TWICE:.+]] = arith.addi
//  CHECK-NEXT:     memref.alloca_scope
//  CHECK-NEXT:       memref.alloca(%[[TWICE]])
func.func @hoisted(%runs: i1, %t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  scf.if %runs {
    %twice = arith.addi %n, %n : index
    memref.alloca_scope {
      %0 = memref.alloca(%n) : memref<?xf32>
      %1 = memref.alloca(%twice) : memref<?xf32>
      func.call @use(%0) : (memref<?xf32>) -> ()
      func.call @use(%1) : (memref<?xf32>) -> ()
    }
  }
  return
}

// CHECK-LABEL: @size_may_be_negative
//  CHECK-NEXT:   scf.if
func.func @size_may_be_negative(%is_positive: i1, %n: index) {
  scf.if %is_positive {
    memref.alloca_scope {
      %0 = memref.alloca(%n) : memref<?xf32>
      func.call @use(%0) : (memref<?xf32>) -> ()
    }
  }
  return
}
