package looks

var modelRules []rule
