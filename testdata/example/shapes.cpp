struct Shape {
  virtual ~Shape() = default;
};
struct Polygon : Shape {};
struct Square : Polygon {
  int side = 2;
};
struct Circle : Shape {
  int radius = 1;
};

Shape *makeShape(int sides) {
  if (sides == 4)
    return new Square;
  return new Circle;
}

int radiusOf(Shape *shape) {
  Circle *circle = dynamic_cast<Circle *>(shape);
  return circle->radius;
}

int measure(int sides) {
  Shape *shape = makeShape(sides);
  int radius = radiusOf(shape);
  delete shape;
  return radius;
}
