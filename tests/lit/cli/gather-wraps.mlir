// RUN: minimlir-run %s | FileCheck %s

// The sum of the index and the offset wraps to 2, as it does under mlir-runner.
// CHECK: ( 3, 0 )
memref.global @g : memref<3xf32> = dense<[1.0, 2.0, 3.0]>
func.func @f(%i: index, %at: vector<2xindex>) {
  %m = memref.get_global @g : memref<3xf32>
  %k = arith.constant dense<[true, false]> : vector<2xi1>
  %z = arith.constant dense<0.0> : vector<2xf32>
  %0 = vector.gather %m[%i] [%at], %k, %z : memref<3xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.print %0 : vector<2xf32>
  return
}
func.func @main() {
  %i = arith.constant -9223372036854775808 : index
  %at = arith.constant dense<-9223372036854775806> : vector<2xindex>
  call @f(%i, %at) : (index, vector<2xindex>) -> ()
  return
}
