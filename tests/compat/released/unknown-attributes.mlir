module {
  func.func private @f(memref<4xf32, #gpu.address_space<constant>>, !gpu.named_barrier, !gpu.mma_matrix<4xf8, "D">, !pdl.range<x>) attributes {a = #gpu.later<1>, b = #complex.number<1>, c = #gpu<dim w>}
}
