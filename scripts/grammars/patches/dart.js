/** @type {($: GrammarSymbols<string>, old: Rule) => Rule} */
const mayBeConst = ($, old) => swap(old, field('name', $.identifier), seq(optional($.const_builtin), field('name', $.identifier)));

module.exports = {
  conflicts: ($, old) => [...old, [$._primary, $.labeled_statement]],
  rules: {
    // abstract final A a; external static int b;
    declaration: ($, old) => choice(old, seq(
      choice(seq($.abstract, optional($._covariant)), $._external_and_static),
      choice(seq($.final_builtin, optional($._type)), $._var_or_type), $.initialized_identifier_list)),
    // f(a: B<C, D>(e: 1)) has one argument, and not two comparisons, of which the second is with a record.
    argument_part: ($) => choice(prec.dynamic(2, seq($.type_arguments, $.arguments)), $.arguments),
    // a..b!.c()
    _cascade_subsection: ($, old) => seq(optional('!'), old),
    // class const A<T>._(final T a) extends B;
    primary_constructor: ($) => seq(optional(seq('.', $._identifier_or_new)), $.formal_parameter_list),
    class_definition: ($, old) => swap(mayBeConst($, old), optional(field('superclass', $.superclass)),
      seq(optional($.primary_constructor), optional(field('superclass', $.superclass)))),
    enum_declaration: ($, old) => swap(mayBeConst($, old), optional($.mixins), seq(optional($.primary_constructor), optional($.mixins))),
    class_body: (_, old) => choice(old, ';'),
    // this : assert(a > 0) { }
    primary_constructor_body: ($) => seq($.this, optional($.initializers), choice($.block, ';')),
    _class_member_definition: ($, old) => choice(old, $.primary_constructor_body),
    // new(this.a); const new origin(); factory(a) => b;
    constructor_signature: ($, old) => choice(old, seq('new', optional($.identifier), field('parameters', $.formal_parameter_list))),
    constant_constructor_signature: ($, old) => choice(old, seq($.const_builtin, 'new', optional($.identifier), $.formal_parameter_list)),
    factory_constructor_signature: ($, old) => choice(old, seq($._factory, $.formal_parameter_list)),
    redirecting_factory_constructor_signature: ($, old) => choice(old, seq(
      optional($.const_builtin), $._factory, $.formal_parameter_list, '=', $._type_not_void, optional(seq('.', $.identifier)))),
    // case Empty():
    object_pattern: ($, old) => choice(old, seq($._type_name, optional($.type_arguments), '(', ')')),
    // (a: 1,)
    _record_literal_no_const: ($, old) => swap(old, seq($.label, $._expression), seq($.label, $._expression, optional(','))),
    // outer: for (;;) {}
    _statement: ($, old) => choice(old, $.labeled_statement),
  },
};
