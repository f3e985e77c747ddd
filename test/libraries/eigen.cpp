// Eigen: expression templates over storage from malloc.
#include <eigen3/Eigen/Core>
#include <memory>

#include "../support/expect.hpp"

struct Model {
  Eigen::MatrixXd weights = Eigen::MatrixXd::Ones(20, 20);
  Eigen::VectorXd sums;

  void update() { sums = weights.rowwise().sum(); }
};

int main() {
  const auto model = std::make_unique<numa<Model, 1>>();
  expect_on(model->weights.data(), 1, "matrix from a default member initialiser");
  model->weights.conservativeResize(40, 20);
  model->weights.setOnes();
  model->update();
  expect(model->sums.size() == 40 && model->sums[39] == 20, "sums");
  expect_on(model->weights.data(), 1, "matrix resized from outside");
  expect_on(model->sums.data(), 1, "vector assigned from an expression");

  const Eigen::VectorXd doubled = model->sums * 2;
  expect_ordinary(doubled.data(), "the caller's result");

  numa<Eigen::VectorXd, 3> direct(100);
  direct.setZero();
  expect_on(direct.data(), 3, "numa of an Eigen type");
  return finish();
}
