module {
  func.func @f() -> index {
    %0 = "gpu.thread_id"() <{dimension = #gpu<dim x>, later = 3 : i64}> : () -> index
    return %0 : index
  }
}
