module {
  func.func @f(%arg0: i1) -> i32 {
    %0 = gpu.ballot %arg0 : i32
    gpu.barrier memfence [#gpu.address_space<workgroup>]
    "complex.later"() : () -> ()
    return %0 : i32
  }
}
