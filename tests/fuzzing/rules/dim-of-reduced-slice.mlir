func.func @f(%t: tensor<?x?xf32>, %n: index, %m: index) -> index {
  %c = arith.constant 0 : index
  %s = tensor.extract_slice %t[0, 0] [%n, %m] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %d = tensor.dim %s, %c : tensor<?x?xf32>
  return %d : index
}
