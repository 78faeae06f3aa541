func.func @length(%t: tensor<?x64x1xf32>) -> index {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<?x64x1xf32> into tensor<?xf32>
  %n = tensor.dim %flat, %c0 : tensor<?xf32>
  %same = arith.addi %n, %c0 : index
  return %same : index
}
