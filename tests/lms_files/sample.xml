<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category"><category><text>$course$/top/Week 2</text></category></question>
  <question type="numerical">
    <name><text>Entropy of a fair die</text></name>
    <questiontext format="html"><text><![CDATA[<p>A die is fair, so \(p_i = \frac{1}{6}\).</p><p>What is its <b>entropy</b>?</p>]]></text></questiontext>
    <generalfeedback format="html"><text><![CDATA[<p>$$\log_2 6 \approx 2.585$$</p>]]></text></generalfeedback>
    <defaultgrade>2.0000000</defaultgrade>
    <answer fraction="100"><text>2.585</text><tolerance>0.01</tolerance></answer>
    <answer fraction="50"><text>1.792</text><tolerance>0.01</tolerance><feedback format="html"><text>That is in nats.</text></feedback></answer>
    <units>
      <unit><multiplier>1</multiplier><unit_name>bits</unit_name></unit>
      <unit><multiplier>0.125</multiplier><unit_name>bytes</unit_name></unit>
    </units>
    <hint format="html"><text>All six faces are alike.</text></hint>
    <tags><tag><text>Shannon entropy</text></tag></tags>
  </question>
  <question type="multichoice">
    <name><text>Naïve Bayes – the assumption</text></name>
    <questiontext format="html"><text><![CDATA[<p>Naïve Bayes takes the features to be …</p><p><img src="@@PLUGINFILE@@/net.png" alt="A class above three features"></p>]]></text><file name="net.png" path="/" encoding="base64">AAAA</file></questiontext>
    <single>true</single>
    <shuffleanswers>false</shuffleanswers>
    <answer fraction="0" format="html"><text>independent</text><feedback format="html"><text>Only given the class.</text></feedback></answer>
    <answer fraction="100" format="html"><text>independent given the class</text></answer>
    <answer fraction="-33.33333" format="html"><text>normal</text></answer>
  </question>
  <question type="truefalse">
    <name><text>Ridge and sparsity</text></name>
    <questiontext format="plain_text"><text>Ridge makes weights exactly 0 when lambda &gt; 1.</text></questiontext>
    <answer fraction="0"><text>true</text></answer>
    <answer fraction="100"><text>false</text></answer>
  </question>
  <question type="calculated">
    <name><text>Precision from counts</text></name>
    <questiontext format="html"><text><![CDATA[<p>Of \({={tp}+{fp}}\) flagged emails, {tp} are spam. What is the precision?</p>]]></text></questiontext>
    <answer fraction="100"><text>{tp} / ({tp} + {fp})</text><tolerance>0.01</tolerance><tolerancetype>1</tolerancetype></answer>
    <dataset_definitions>
      <dataset_definition>
        <name><text>tp</text></name>
        <dataset_items>
          <dataset_item><number>1</number><value>30</value></dataset_item>
          <dataset_item><number>2</number><value>10</value></dataset_item>
          <dataset_item><number>3</number><value>45</value></dataset_item>
          <dataset_item><number>4</number><value>12</value></dataset_item>
        </dataset_items>
      </dataset_definition>
      <dataset_definition>
        <name><text>fp</text></name>
        <dataset_items>
          <dataset_item><number>4</number><value>8</value></dataset_item>
          <dataset_item><number>3</number><value>5</value></dataset_item>
          <dataset_item><number>2</number><value>40</value></dataset_item>
          <dataset_item><number>1</number><value>10</value></dataset_item>
        </dataset_items>
      </dataset_definition>
    </dataset_definitions>
  </question>
  <question type="cloze">
    <name><text>A stump</text></name>
    <questiontext format="html"><text><![CDATA[<p>A stump has {2:NM:=2:0~%0%3#The root is no leaf.} leaves and is {1:MC:deep~=shallow}.</p>]]></text></questiontext>
  </question>
  <question type="essay">
    <name><text>Discuss overfitting</text></name>
    <questiontext format="html"><text>Discuss.</text></questiontext>
  </question>
</quiz>
