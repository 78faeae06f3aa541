// Tensors and linalg. The larger ops are run on whole arrays, the smaller point by point.
func.func @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %rows = tensor.dim %t, %c0 : tensor<?x?xi32>
  scf.for %i = %c0 to %rows step %c1 {
    %row = vector.transfer_read %t[%i, %c0], %pad : tensor<?x?xi32>, vector<6xi32>
    vector.print %row : vector<6xi32>
  }
  return
}
func.func @main() {
  %seven = arith.constant 7 : i32
  %small = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %padded = tensor.pad %small low[1, 0] high[1, 2] {
  ^bb0(%i: index, %j: index):
    %sum = arith.addi %i, %j : index
    %element = arith.index_cast %sum : index to i32
    tensor.yield %element : i32
  } : tensor<2x3xi32> to tensor<4x5xi32>
  %a = tensor.cast %padded : tensor<4x5xi32> to tensor<?x?xi32>
  call @show(%a) : (tensor<?x?xi32>) -> ()

  %empty = tensor.empty() : tensor<5x4xi32>
  %turned = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%padded : tensor<4x5xi32>) outs(%empty : tensor<5x4xi32>) {
  ^bb0(%in: i32, %out: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %element = arith.subi %in, %row : i32
    linalg.yield %element : i32
  } -> tensor<5x4xi32>
  %square = tensor.empty() : tensor<4x4xi32>
  %start = linalg.fill ins(%seven : i32) outs(%square : tensor<4x4xi32>) -> tensor<4x4xi32>
  %product = linalg.matmul ins(%padded, %turned : tensor<4x5xi32>, tensor<5x4xi32>)
    outs(%start : tensor<4x4xi32>) -> tensor<4x4xi32>
  %b = tensor.cast %product : tensor<4x4xi32> to tensor<?x?xi32>
  call @show(%b) : (tensor<?x?xi32>) -> ()

  %zeros = arith.constant dense<0> : tensor<3x3xi32>
  %blurred = linalg.conv_2d ins(%padded, %small : tensor<4x5xi32>, tensor<2x3xi32>)
    outs(%zeros : tensor<3x3xi32>) -> tensor<3x3xi32>
  %part = tensor.extract_slice %blurred[0, 1] [2, 2] [2, 1] : tensor<3x3xi32> to tensor<2x2xi32>
  %mixed = tensor.insert_slice %part into %small[0, 0] [2, 2] [1, 2] : tensor<2x2xi32> into tensor<2x3xi32>
  %joined = tensor.concat dim(0) %mixed, %blurred : (tensor<2x3xi32>, tensor<3x3xi32>) -> tensor<5x3xi32>
  %flat = tensor.collapse_shape %joined [[0, 1]] : tensor<5x3xi32> into tensor<15xi32>
  %wide = tensor.expand_shape %flat [[0, 1]] output_shape [3, 5] : tensor<15xi32> into tensor<3x5xi32>
  %c = tensor.cast %wide : tensor<3x5xi32> to tensor<?x?xi32>
  call @show(%c) : (tensor<?x?xi32>) -> ()
  return
}
// EXPECT: ( 0, 1, 2, 3, 4, -1 )
// EXPECT: ( 1, 2, 3, 4, 5, -1 )
// EXPECT: ( 4, 5, 6, 5, 6, -1 )
// EXPECT: ( 3, 4, 5, 6, 7, -1 )
// EXPECT: ( 37, 37, 43, 37, -1, -1 )
// EXPECT: ( 47, 47, 59, 47, -1, -1 )
// EXPECT: ( 63, 63, 93, 63, -1, -1 )
// EXPECT: ( 67, 67, 91, 67, -1, -1 )
// EXPECT: ( 61, 2, 82, 109, 5, -1 )
// EXPECT: ( 126, 40, 61, 82, 91, -1 )
// EXPECT: ( 100, 111, 94, 109, 126, -1 )
