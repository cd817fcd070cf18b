# Whether the API server installs a CRD whose `spec` has these fields and one of these rules.
fields:
  count: {type: integer}
  ratio: {type: number}
  flag: {type: boolean}
  name: {type: string, maxLength: 63}
  text: {type: string}
  mode: {type: string, enum: [fast, slow]}
  wait: {type: string, format: duration}
  since: {type: string, format: date-time}
  data: {type: string, format: byte, maxLength: 100}
  port: {x-kubernetes-int-or-string: true}
  free: {x-kubernetes-preserve-unknown-fields: true}
  if: {type: string, maxLength: 9}
  dash-ed: {type: integer}
  few: {type: array, maxItems: 8, items: {type: string, maxLength: 20}}
  many: {type: array, items: {type: string}}
  short: {type: array, items: {type: string, maxLength: 4}}
  long: {type: array, maxItems: 100, items: {type: string}}
  numbers: {type: array, items: {type: integer}}
  labels: {type: object, additionalProperties: {type: string}}
  sizes: {type: object, maxProperties: 8, additionalProperties: {type: integer}}
  items:
    type: array
    maxItems: 16
    items: {type: object, properties: {name: {type: string, maxLength: 63}, weight: {type: integer}}}

accepted:
  - self.count > 0 && self.ratio < 1.5
  - self.count < self.ratio
  - "self.flag ? has(self.name) : !has(self.text)"
  - self.port == 80 || self.port == 'http'
  - type(self.port) == string
  - self.wait > duration('1s') && self.since + self.wait > self.since
  - self.data == b'a'
  - self.__if__ == 'a' && self.dash__dash__ed == 1
  - self.?name.orValue('a') == 'a'
  - self.items[?0].?weight.hasValue()
  - self.mode in ['fast', 'slow']
  - self.text.matches('^[a-z]+$')
  - self.few.all(a, self.few.exists_one(b, a == b))
  - self.few.all(index, a, index < 9 && a != '')
  - self.items.all(a, self.items.exists_one(b, a.name == b.name))
  - self.items.map(a, a.weight).sum() == 100
  - self.sizes.all(key, self.sizes[key] > 0)
  - "'a' in self.labels"
  - self.numbers.isSorted()
  - self.few.join(',').size() < 99
  - self.name.split('.').all(part, part != '')
  - isQuantity(self.name) && quantity(self.name).isGreaterThan(quantity('1Gi'))
  - isCIDR(self.name) && cidr(self.name).containsIP('10.0.0.1')
  - "!format.dns1123Label().validate(self.name).hasValue()"
  - url(self.name).getScheme() == 'https'
  - sets.contains(self.few, ['a'])
  - "'%s-%d'.format([self.name, self.count]) != ''"
  - dyn(self.count) == 1.0
  - self == oldSelf
  - "!!self.flag && --self.count > -9223372036854775808"
  - ".self.count in [0x1F, 010,] // a comment"
  - ".5e1 == 5.0 + 0.0"
  - "self.name == r'\\d' + \"\"\"\\x41\\101\\u00e9\"\"\" && self.data == br'\\n'"
  - "size([,]) == size({,})"

type:
  - self.count
  - self.cuont > 0
  - has(self.missing)
  - self.free == 1
  - self.count == 1.0
  - self.count + self.ratio > 0
  - self.name == 1
  - self.name > 0
  - self.name == null
  - self.wait == '1s'
  - self.data == 'a'
  - self.flag && self.name
  - "(self.flag ? 1 : 'a') == 1"
  - self.count in self.few
  - self.few['a'] == 'a'
  - self.sizes[0] == 1
  - self.count.all(a, a > 0)
  - self.few.all(a, a)
  - self.items.all(a, a.title != '')
  - self.name.length() > 0
  - self.name.startsWith(1)
  - self.?name == 'a'
  - self.mode in ['fast', 1]
  - self.name.matches('(')
  - self.wait > duration('1 day')
  - "'%d'.format([self.name]) != ''"
  - other.count > 0
  - .has(self.name)
  - "self.count = 1"
  - "self.count > 9223372036854775808"
  - "self.ratio < 1e999"
  - "self.ratio > 1."
  - "self.name == '\\d'"
  - "self.name == '\\ud800'"
  - "self.data == b'\\u00e9'"
  - "self.data == rb'a'"
  - "self.`dash-ed` == 1"
  - "self.few.all(var, true)"
  - "self.name.startsWith('a',)"
  - "self.flag ? self.flag ? true : false : true"

cost:
  - self.many.all(a, a.matches('^[a-z]+$'))
  - self.many.all(a, self.many.exists_one(b, a == b))
  - self.short.all(a, self.short.exists_one(b, a == b))
  - self.long.all(a, a.contains('x'))
  - self.numbers.all(a, self.numbers.exists_one(b, a == b))
  - self.labels.all(key, self.labels[key].matches('^a+$'))
  - self.text.contains(self.text)
  - self.text.split(',').all(part, part.matches('^a+$'))
  - sets.contains(self.many, self.many)
