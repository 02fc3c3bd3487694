namespace tickmark {
}
